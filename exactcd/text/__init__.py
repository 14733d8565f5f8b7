"""Results put into words, as Markdown and for the terminal."""
