"""One writer for each export format, and plots."""
