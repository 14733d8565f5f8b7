"""Questions and exams.

A `Recipe` (a family at one difficulty, or a problem to imitate) draws numbers from a seeded `Stream`. A `Maker` redraws
until they obey the `rules`, picks the `choices` and has the question worded. `generate` fills each paper's slots.
"""

from exactcd.questions.catalogue import families
from exactcd.questions.papers import generate

__all__ = ["families", "generate"]
