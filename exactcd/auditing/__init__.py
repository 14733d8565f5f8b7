"""From documents to findings about their arithmetic."""
