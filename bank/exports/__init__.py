"""Export a bank in the formats that front ends use."""
