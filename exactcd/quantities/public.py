"""Values as Python users get them: `Fraction`s where rational, and SymPy expressions where not."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from exactcd.exact import Extended, Quotient, Surd
from exactcd.exact.formula import Formula
from exactcd.exact.integers import fraction

_FEW_TERMS = 8


def public(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple([entry if type(entry) is Fraction else public(entry) for entry in value])
    return _in_sympy(value) if isinstance(value, Extended) else value


@lru_cache(maxsize=4096)
def _root(radicand: int) -> tuple[int, Any]:
    """sqrt(radicand) as SymPy writes it: a whole factor, and the root that is left."""
    import sympy

    factor, root = sympy.sqrt(radicand).as_coeff_Mul()
    return int(factor), root


def _in_sympy(value: Any) -> Any:
    import sympy

    if isinstance(value, Fraction):
        return sympy.Rational.from_coprime_ints(value.numerator, value.denominator)
    if isinstance(value, Surd):
        terms = []
        for radicand, top in value.terms.items():
            factor, root = _root(radicand)
            coefficient = _in_sympy(fraction(top * factor, value.den))
            plain = radicand == 1 or coefficient is sympy.S.One or root.is_Mul
            terms.append(coefficient * root if plain else sympy.Mul._from_args((coefficient, root), True))
        if len(terms) <= _FEW_TERMS or any(t.is_Pow or (t.is_Mul and t.args[0].q < 3) for t in terms):
            return sympy.Add(*terms)
        # No two terms are alike, so SymPy's search for like terms can be skipped. This is the order that it gives.
        terms.sort(key=lambda term: (term.is_Mul, *((term.args[0].p, term.args[0].q) if term.is_Mul else ())))
        return sympy.Add._from_args(terms, True)
    if isinstance(value, Quotient):
        return _in_sympy(value.top) / _in_sympy(value.bottom)
    if isinstance(value, Formula):
        lam = sympy.Symbol("lambda")
        top, bottom = (sum(_in_sympy(c) * lam**k for k, c in enumerate(side)) for side in (value.top, value.bottom))
        return top / bottom
    polynomial, index = value.as_root
    return sympy.CRootOf(sympy.Poly(polynomial[::-1], sympy.Symbol("x")), index)
