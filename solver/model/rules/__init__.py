"""A rule set, and how one is read from a rule file, a variant or Python."""
