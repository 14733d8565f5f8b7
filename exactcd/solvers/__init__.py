"""Sweeps, the minimizer and the path, all on the one form."""
