"""The commands share these options, and these ways to print answers, messages and progress."""
