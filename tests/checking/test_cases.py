from pathlib import Path

import pytest

import exactcd

CASES = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize(("name", "claims"), [("tutorials", 60), ("public", 28), ("packages", 45), ("degenerate", 27)])
def test_every_claim_holds(name, claims):
    report = exactcd.verify(CASES / f"{name}.yaml")
    assert report, repr(report)
    assert len(report.results) == claims


def test_wrong_claims_get_their_values_and_mistakes():
    found = [
        claim for problem in exactcd.verify(CASES / "errors.yaml").as_json()["problems"] for claim in problem["claims"]
    ]
    expected = [
        (["(16 - lambda)/8", "(4 - lambda)/2"], "penalty-sign"),
        (["7/2"], "double-penalty"),
        (["2"], "double-penalty"),
        ("27/28", None),
        (["3/4"], None),
        (["47/4"], "no-penalty"),
        (["36/31"], "no-penalty"),
        (["15997/4000000"], "unit-scale"),
    ]
    assert [(claim["verdict"], claim["exact"]) for claim in found] == [("wrong", exact) for exact, _ in expected]
    for claim, (_, mistake) in zip(found, expected):
        assert mistake in claim["mistakes"] if mistake else not claim["mistakes"]
