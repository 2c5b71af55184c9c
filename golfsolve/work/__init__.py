"""Running units of work on a thread, on processes or on a cluster."""
