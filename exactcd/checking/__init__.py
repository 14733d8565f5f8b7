"""Claims, verdicts, mistakes and grading."""
