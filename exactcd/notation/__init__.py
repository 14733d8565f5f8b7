"""The one parser and the one printer.

`parse` gives a tree. `evaluate` gives the tree's exact value, and `read` a value as someone stated it,
with the precision of its decimals. `plain` and `latex` print values and trees so that they read back equal.
"""

from exactcd.notation.decimals import approximation, decimal
from exactcd.notation.evaluation import evaluate
from exactcd.notation.parser import parse
from exactcd.notation.printer import Style, latex, plain
from exactcd.notation.stated import Chain, InLambda, Stated, Typed, read, read_number
from exactcd.notation.tree import Node

__all__ = [
    "Chain",
    "InLambda",
    "Node",
    "Stated",
    "Style",
    "Typed",
    "approximation",
    "decimal",
    "evaluate",
    "latex",
    "parse",
    "plain",
    "read",
    "read_number",
]
