"""The ES module and the page."""
