"""A place in a list of tokens, and the moves that every rule of the grammar makes."""

from exactcd import limits
from exactcd.errors import InputError, quoted
from exactcd.notation.tokens import STRICT, Token, tokenize
from exactcd.notation.tree import Kind, Node


class Cursor:
    lexicon = STRICT

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text, self.lexicon)
        self.at = 0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, kind: str) -> bool:
        found = self.tokens[self.at].kind == kind
        self.at += found
        return found

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            raise self.unexpected("" if kind == "end" else f"close it with {kind}")

    def ahead(self, *kinds: str) -> bool:
        return tuple(token.kind for token in self.tokens[self.at : self.at + len(kinds)]) == kinds

    def unexpected(self, mend: str = "") -> InputError:
        found = "it ends too soon" if self.next.kind == "end" else f"{quoted(self.next.text)} is out of place"
        return InputError(
            f"cannot read {quoted(self.text)}: {found}", mend or "write a value such as 19/27 or [1, 2/3]"
        )

    def node(self, kind: Kind, start: int, *args: Node, text: str = "") -> Node:
        return Node(kind, args, text, start=start, end=self.tokens[self.at - 1].end)

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise InputError(f"a value or formula is nested over {limits.NESTING} deep", "simplify it")
