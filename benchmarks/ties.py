"""Solutions, uniqueness and paths of 20,000 small tied designs against brute force: `python benchmarks/ties.py`."""

import random
import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from designs import check_against_brute_force

DESIGNS = 20_000

for seed in range(DESIGNS):
    draw = random.Random(seed).randint
    n, p, size = draw(1, 5), draw(1, 4), draw(1, 2)
    X = [[draw(-size, size) for _ in range(p)] for _ in range(n)]
    check_against_brute_force(X, [draw(-3, 3) for _ in range(n)], Fraction(draw(1, 4), 2))
print(f"{DESIGNS:,} designs agree with brute force.")
