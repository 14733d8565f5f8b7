import pytest

# By hand: the first sweep gives (1, 2/3) and the second (2/3, 7/9), where the objective is 19/27.
EXAM = """\
objective: RSS/2 + lambda/2 * sum(b^2)
lambda: 1
intercept: no
data: {y: [2, 1], x1: [1, 0], x2: [1, 1]}
problems:
  - {id: sweep, marks: 2, claims: {sweep1.beta: [1, 2/3], sweep2.objective: 19/27}}
  - {id: next, claims: {sweep3.update1: 11/18}}
  - id: pick
    claims: {sweep1.update2: 2/3}
    choices: [{value: 1/2, mistake: other}, {value: 2/3}, {value: 1, mistake: ignored-correlation}]
"""


@pytest.fixture
def write(tmp_path):
    def saved(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    return saved


@pytest.fixture
def exam(write):
    return write("exam.yaml", EXAM)
