"""Question families and exams."""
