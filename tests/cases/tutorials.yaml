# The main answers of three tutorials on ridge and lasso. Every claim is right.
format: 1
problems:
  - objective: RSS/2 + lambda/2 * sum(b^2)
    intercept: no
    problems:
      - id: ridge-one-sweep
        lambda: 2
        data: {y: [3, -1, -2], x1: [1, -1, 0], x2: [1, 1, -2]}
        claims:
          sweep1.update1: 1
          sweep1.update2.partial_residual: [2, 0, -2]
          sweep1.update2.xtr: 6
          sweep1.beta: [1, 3/4]
          sweep1.fitted: [7/4, -1/4, -3/2]
          sweep1.rss: 19/8
          sweep1.penalty: 25/16
          sweep1.objective: 11/4
          sweep1.xte: [2, 3/2]
          sweep1.optimal: yes
      - id: ridge-orthogonal
        lambda: 2
        data: {y: [2, 0, -2], x1: [1, 0, -1], x2: [1, -2, 1]}
        claims: {sweep1.beta: [1, 0], ols.beta.1: 2, xtx.1.2: 0, sweep1.objective: 2}
      - id: ridge-two-sweeps
        lambda: 1
        data: {y: [2, 1], x1: [1, 0], x2: [1, 1]}
        claims:
          sweep1.beta: [1, 2/3]
          sweep2.beta: [2/3, 7/9]
          sweep2.residual: (5/9, 2/9)'
          sweep2.loss: 29/162
          sweep2.objective: \frac{19}{27}
          sweep2.coordinate_optimal: [no, yes]
          sweep3.update1: 11/18
      - id: ridge-question-1
        lambda: 1
        data: {y: [2, 0, 1], x: [1, -1, 1]}
        claims: {sweep1.update1: 3/4, sweep1.residual: [5/4, 3/4, 1/4]}
      - id: ridge-question-2
        lambda: 1
        data: {y: [2, 1, 0], x1: [1, 0, 1], x2: [0, 1, 1]}
        claims: {sweep1.beta: [2/3, 1/9]}
  - id: ridge-question-3
    objective: RSS/(2n) + lambda/2 * sum(b^2)
    lambda: 1/2
    summary: {n: 4, xtx: 8, xty: 6}
    claims: {sweep1.update1.denominator: 10, sweep1.update1: 3/5}
  - id: ridge-question-4
    intercept: yes
    data: {y: [5, 7, 9], x: [0, 1, 2]}
    start: [2]
    claims: {start.intercept: 5}
  - id: standardizing
    standardize: n
    data: {a: [10, 20, 30, 40], b: [1, 1, 3, 3]}
    claims:
      mean: [25, 2]
      centered.a: [-15, -5, 5, 15]
      variance: [125, 1]
      scale.a: 11.18
      standardized.a: [-1.342, -0.4472, 0.4472, 1.342]
      standardized.a.1: -3*sqrt(5)/5
      standardized.b: [-1, -1, 1, 1]
  - objective: RSS/(2n) + lambda * sum(|b|)
    problems:
      - id: lasso-one-predictor
        lambda: 0.5
        data: {y: [-2, 2, -2, 2], x: [-1, 1, -1, 1]}
        claims: {sweep1.update1.score: 2, sweep1.update1: 1.5, sweep1.objective: 0.875, ols.objective: 1}
      - id: lasso-correlated
        lambda: 0.2
        data: {y: [-2, 1, 1], x1: [-1, 0, 1], x2: [-1, 1, 0]}
        claims:
          mean_square: [2/3, 2/3]
          mean_xx.1.2: 1/3
          sweep1.update2.score: 0.6
          sweep1.beta: [1.2, 0.6]
          sweep2.beta: [0.9, 0.75]
      - data: {y: [-2, 2, -2, 2], z: [-10, 10, -10, 10]}
        problems:
          - {id: lasso-rescaled, lambda: 0.5, claims: {sweep1.update1: 0.195}}
          - {id: lasso-rescaled-restored, lambda: 5, claims: {sweep1.update1: 0.15}}
      - id: lasso-question-2
        lambda: 0.3
        summary: {mean_xx: 4, mean_xy: 1.1}
        claims: {sweep1.update1: 0.2}
      - summary: {mean_xx: [1, 1, 1], ols: [2.4, -1.1, 0.5]}
        problems:
          - {id: orthogonal-standardized-a, lambda: 0.6, claims: {solution.beta: [1.8, -0.5, 0]}}
          - {id: orthogonal-standardized-b, lambda: 0.25, claims: {solution.beta: [2.15, -0.85, 0.25]}}
      - id: orthogonal-unequal
        lambda: 0.5
        summary: {mean_xx: [2, 0.5], ols: [1.5, -2]}
        claims: {threshold: [0.25, 1], solution.beta: [1.25, -1], zeroing_lambda: [3, 1]}
      - id: orthogonal-cross-products
        lambda: 0.5
        summary: {n: 10, xtx: [20, 5, 10], xty: [30, -10, 4]}
        claims: {ols.beta: [1.5, -2, 0.4], mean_square: [2, 0.5, 1], threshold: [0.25, 1, 0.5], solution.beta: [1.25, -1, 0]}
      - {id: orthogonal-question-1, lambda: 0.4, summary: {mean_xx: [1, 1], ols: [1.8, -0.7]}, claims: {solution.beta: [1.4, -0.3]}}
      - {id: orthogonal-question-2, lambda: 0.4, summary: {mean_xx: 0.8, ols: 1.2}, claims: {solution.beta.1: 0.7}}
      - {id: orthogonal-question-3, summary: {mean_xx: 1.5, ols: -0.8}, claims: {zeroing_lambda.1: 1.2}}
      - {id: orthogonal-question-4, lambda: 0.5, summary: {mean_xx: [2, 0.5], ols: [0.6, -1.5]}, claims: {solution.beta: [0.35, -0.5]}}
  - id: orthogonal-question-5
    objective: RSS/n + 0.6 * sum(|b|)
    summary: {mean_xx: 2, ols: 1}
    claims: {solution.beta.1: 0.85}
