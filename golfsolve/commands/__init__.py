"""This package holds the click commands. They parse and print, and leave the work to the jobs."""
