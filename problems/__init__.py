"""The bank of checked problems, shipped as package data."""
