# Every claim is wrong. tests/checking/test_cases.py lists the right values and the mistakes.
format: 1
problems:
  - id: penalty-added
    objective: RSS + lambda * sum(|b|)
    lambda: 2
    intercept: no
    data: {X: [[2, 0], [0, 1], [0, 0]], y: [4, 2, 3]}
    claims:
      solution.beta: [(16 + lambda)/8, (4 + lambda)/2]
  - objective: RSS + lambda * sum(|b|)
    summary: {xtx: 1, ols: 5}
    problems:
      - {id: threshold-not-halved-a, lambda: 3, claims: {solution.beta: [2]}}
      - {id: threshold-not-halved-b, lambda: 6, claims: {solution.beta: [0]}}
  - id: garbled-sweep
    objective: RSS + lambda * sum(|b|)
    lambda: 1
    intercept: yes
    order: [1, intercept]
    data: {y: [1, 2, 3], x: [1, 2, 3]}
    claims:
      sweep1.update1: 1.8333
      solution.beta: [1.83]
  - id: an-integer-is-exact
    objective: RSS + sum(|b|)
    data: {y: [12, -12], x: [1, -1]}
    claims: {solution.beta: [12]}
  - id: one-decimal-is-exact
    objective: RSS + 1/2 * sum(b^2)
    summary: {xtx: 15, xty: 18}
    claims: {solution.beta: [1.2]}
  - id: a-zero-is-exact
    objective: RSS/(2n) + 1/2 * sum(|b|)
    data: {y: [-4, 0, 4], x: [-1000, 0, 1000]}
    claims: {sweep1.beta: [0.00]}
