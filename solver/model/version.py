"""The release number."""

VERSION = "1.2.0"
