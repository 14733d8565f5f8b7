"""Every quantity that a claim can name, with its worked step."""
