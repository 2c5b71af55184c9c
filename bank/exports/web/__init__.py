"""Export a bank as an ES module, or as a page on which its deals can be played."""
