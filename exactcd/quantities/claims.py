"""What a problem claims and asks."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from exactcd.errors import InputError, Place
from exactcd.model import located
from exactcd.model.givens import Givens
from exactcd.model.located import error, place_of
from exactcd.quantities.keys import Key, read_key

Role = Literal["steps", "claims", "ask"]


class Claim(NamedTuple):
    text: str  # the key as typed
    key: Key
    stated: Any  # as typed or passed; None where the value is only asked for
    role: Role
    place: Place | None

    def blame(self, failure: InputError) -> InputError:
        """The error again, naming this claim and its place."""
        joint = " " if failure.cause.startswith("needs") else ": "
        return InputError(f"{self.text}{joint}{failure.cause}", failure.mend, failure.place or self.place)


class Choice(NamedTuple):
    value: Any
    mistake: str  # empty for the right one


def read_claims(raw: Mapping[str, Any], givens: Givens) -> tuple[Claim, ...]:
    listed: list[tuple[Any, Any, Role]] = []
    for role in ("steps", "claims"):
        if raw.get(role):
            listed += [(text, stated, role) for text, stated in located.entries(raw[role], role).items()]
    if asked := raw.get("ask"):
        if isinstance(asked, Mapping):
            raise error(asked, "ask takes quantities with no values", "write a list, or use `claims`")
        listed += [(text, None, "ask") for text in (asked if located.is_list(asked) else [asked])]
    claims = []
    for text, stated, kind in listed:
        claim = Claim(str(text), Key(None, ""), stated, kind, place_of(text))
        try:
            claims.append(claim._replace(key=read_key(text, givens)))
        except InputError as failure:
            raise claim.blame(failure) from None
    return tuple(sorted(claims, key=lambda claim: claim.place.line if claim.place else 0))


def read_choices(raw: Any, claims: tuple[Claim, ...]) -> tuple[Choice, ...]:
    choices = []
    for given in located.items(raw, "choices"):
        parts = located.entries(given, "a choice", Choice._fields)
        if "value" not in parts:
            raise error(given, "a choice has no value", "write it as {value: 2/3, mistake: no-penalty}")
        choices.append(Choice(parts["value"], str(parts.get("mistake", ""))))
    if sum(claim.role != "steps" for claim in claims) != 1:
        raise error(raw, "choices go with exactly one claim", "move the others to `steps`")
    if sum(not choice.mistake for choice in choices) != 1 or not 2 <= len(choices) <= 26:
        raise error(
            raw, "give 2 to 26 choices, of which just the right one has no mistake", "mark others mistake: other"
        )
    return tuple(choices)
