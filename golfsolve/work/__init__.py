"""The running of batches on a thread, on processes or on a cluster, and their saved results."""
