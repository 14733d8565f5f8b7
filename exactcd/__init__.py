"""Ridge, lasso and elastic net in exact arithmetic."""

__version__ = "0.1.0"
