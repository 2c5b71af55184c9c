"""What is about a bank: its checker, its file, its calendar and its exports. Internal."""
