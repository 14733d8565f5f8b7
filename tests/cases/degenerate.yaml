# Ties, dependent columns and other inputs that floating-point solvers get wrong. Every claim is right.
format: 1
problems:
  - id: tie-orthogonal
    objective: 1/4 * RSS + 1/4 * sum(|b|)
    intercept: no
    data: {X: [[1, 0], [0, 1]], y: [1, 1]}
    claims: {solution.beta: [1/2, 1/2], unique: yes}
  - id: lars-alpha0-not-ols
    objective: 1/4 * RSS
    intercept: no
    data: {X: [[0, 1], [-1, -1]], y: [2, 1]}
    claims: {solution.beta: [-3, 2], unique: yes}
  - id: duplicate-columns
    objective: 1/8 * RSS + 1/8 * sum(|b|)
    intercept: no
    data: {X: [[1, 1, 0], [2, 2, 1], [0, 0, 2], [-1, -1, 1]], y: [3, 4, 1, -2]}
    claims: {solution.beta: [143/70, 0, 17/70], unique: no}
  - id: constant-y
    objective: 1/6 * RSS + 1 * sum(|b|)
    intercept: yes
    data: {X: [[1, 2], [3, 1], [0, 4]], y: [2, 2, 2]}
    claims: {solution.beta: [0, 0], solution.intercept: 2, unique: yes}
  - id: glmnet-ridge-y-scaling
    objective: 1 * RSS + 4 * sum(b^2)
    intercept: yes
    data: {X: [[1, 2], [2, 1], [3, 5], [4, 3]], y: [2, 6, 4, 12]}
    claims: {solution.beta: [357/205, -98/205], solution.intercept: 607/205, unique: yes}
  - id: glmnet-s-clamped
    objective: 1/8 * RSS
    intercept: yes
    data: {X: [[1, 2], [2, 1], [3, 5], [4, 3]], y: [2, 6, 4, 12]}
    claims: {solution.beta: [35/9, -14/9], solution.intercept: 5/9, unique: yes}
  - id: slow-convergence
    objective: 1/10 * RSS
    intercept: yes
    data: {X: [[10, 10], [20, 21], [30, 30], [40, 41], [50, 50]], y: [1, 3, 2, 5, 4]}
    claims: {solution.beta: [-119/75, 5/3], solution.intercept: -1/15, unique: yes}
  - id: constant-column
    objective: 1/8 * RSS + 1/10 * sum(|b|)
    intercept: no
    data: {X: [[1, 1], [1, 2], [1, 3], [1, 4]], y: [11, 12, 13, 14]}
    claims: {solution.beta: [48/5, 28/25], unique: yes}
  - id: ridge-singular
    objective: 1 * RSS
    intercept: no
    data: {X: [[1, 2, 3], [1, 2, 3], [2, 1, 0], [2, 1, 0]], y: [1, 1, 2, 2]}
    claims: {solution.beta: [1, 0, 0], unique: no}
  - id: unique-without-full-rank
    objective: RSS/2 + sum(|b|)
    intercept: no
    data: {X: [[1, 1, 1], [1, 0, -1]], y: [2, 1]}
    claims: {solution.beta: [1, 0, 0], unique: yes}
  - id: tie-where-one-stays-out
    objective: RSS/2 + lambda * sum(|b|)
    lambda: 1/2
    intercept: no
    data: {X: [[1, 1], [1, 2]], y: [1, 0]}
    claims: {solution.beta: [1/4, 0], lambda_max: 1, knots: [1, 1/5]}
