"""The givens of a problem, and the one form that they reduce to."""
