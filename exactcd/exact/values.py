"""The entries of a value: a number or a word, or tuples of them."""

from typing import Any


def entries(value: Any) -> list[Any]:
    """
    >>> entries(((1, 2), (3,))), entries("never")
    ([1, 2, 3], ['never'])
    """
    if type(value) is not tuple:
        return [value]
    return [entry for own in value for entry in entries(own)] if tuple in map(type, value) else list(value)


def is_numeric(value: Any) -> bool:
    return not any(isinstance(entry, bool | str) for entry in entries(value))


def entry_of(value: Any, entry: tuple[int, ...]) -> Any:
    for i in entry:
        value = value[i]
    return value
