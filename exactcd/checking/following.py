"""Going on from values as they were stated, to see which later ones only follow from them."""

from typing import Any

from exactcd.checking.verdicts import RIGHT, Verdict, judge
from exactcd.errors import InputError
from exactcd.exact import Scalar, Value, rounded
from exactcd.exact.rounding import unit
from exactcd.exact.values import entry_of
from exactcd.notation import Typed
from exactcd.quantities.keys import Key
from exactcd.quantities.table import QUANTITIES, At, Index
from exactcd.quantities.work import Work

# Quantities that are another one over n.
_PER_ROW = {
    "score": "xtr",
    "mean_numerator": "numerator",
    "mean_denominator": "denominator",
    "mean_xx": "xtx",
    "mean_xy": "xty",
    "mean_square": "xtx",
}
_Patches = dict[tuple[At, str], dict[Index, Value]]


def origin(work: Work, key: Key) -> Key:
    """A coefficient during the run is the result of the update that last set it."""
    if isinstance(key.at, int):
        j = key.entry[0] if key.name == "beta" and key.entry else None
        j = work.p if key.name == "intercept" and work.size > work.p else j
        if j is not None and (count := work.last_update(j, key.at)):
            return Key(count, "update", (), mid_sweep=True)
    return key


def position(work: Work, key: Key) -> tuple[int, int, int]:
    """Where in the work a value comes: the data, the run, the named states, and last the whole problem."""
    key = origin(work, key)
    quantity = QUANTITIES[key.name]
    if isinstance(key.at, int):
        return 1, key.at, quantity.rank
    return 0 if quantity.owner == "data" or key.name == "threshold" else 3 if key.at is None else 2, 0, quantity.rank


class Follower:
    """Takes a problem's stated numbers in the order of the work, and revises the verdict `wrong` where it can."""

    def __init__(self, work: Work, tolerance: Scalar | None) -> None:
        self.work = work
        self.tolerance = tolerance
        self.trivial = False  # whether the last value that followed did so only because a zero came in
        self.from_rounding = False  # whether the last value is what an earlier rounded one gives, yet too far off
        self._zeroed = False
        self._patches: dict[str, _Patches] = {"rounded": {}, "wrong": {}, "both": {}}

    def revise(self, key: Key, stated: Typed, value: Value, verdict: Verdict) -> Verdict:
        said, self.from_rounding = stated.value, False
        if isinstance(said, bool | str) or isinstance(value, bool | str | tuple) or key.axes or key.name == "zeros":
            return verdict
        if verdict == "wrong":
            verdict = self._explained(key, stated, value)
        if verdict == "wrong":
            self._zeroed = self._zeroed or (not said and self._is_coefficient(key))
        for run in ("both", "rounded" if verdict in RIGHT else "wrong"):
            # A right value after a wrong one puts the run back on its feet; one that follows is taken unrounded.
            if (said != value or self._patches[run]) and (run, verdict) != ("wrong", "follows"):
                self._patch(run, key, said)
        if verdict in RIGHT and self._patches["wrong"]:
            self._patch("wrong", key, value)
        return verdict

    def _is_coefficient(self, key: Key) -> bool:
        return origin(self.work, key).name in ("update", "numerator", "mean_numerator", "xtr", "score", "beta")

    def _explained(self, key: Key, stated: Typed, value: Scalar) -> Verdict:
        from_rounded = self._value("rounded", key)
        if stated.places is not None and from_rounded is not None and judge(stated, from_rounded) in RIGHT:
            off = abs(rounded(value, stated.places) - stated.value)  # type: ignore[operator]
            if stated.point and stated.value and off == unit(stated.places):
                return "rounded"
            self.from_rounding = True
        if self._patches["wrong"] and key.at not in ("solution", "ols"):
            for run in ("wrong", "both"):
                found = self._value(run, key)
                if found not in (None, value, from_rounded) and judge(stated, found, self.tolerance) in RIGHT:
                    self.trivial = self._zeroed or (not found and self._is_coefficient(key))
                    return "follows"
        return "wrong"

    def _value(self, run: str, key: Key) -> Any:
        if not self._patches[run]:
            return None
        try:
            work = Work(self.work.givens, patches=self._patches[run])
            return entry_of(work.get(key.at, key.name), key.entry)
        except (InputError, ZeroDivisionError, IndexError):
            return None

    def _patch(self, run: str, key: Key, said: Scalar) -> None:
        at, name, entry, _ = origin(self.work, key)
        if name in _PER_ROW:
            name, said, entry = _PER_ROW[name], said * self.work.n, entry * 2 if name == "mean_square" else entry
        if name != "prediction":
            self._patches[run].setdefault((at, name), {})[entry] = said
