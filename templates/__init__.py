"""Question families and page layouts, shipped as package data."""
