# Answers from public course notes and manuals. Every claim is right.
format: 1
problems:
  - id: lasso-line
    source: stochiki.com
    objective: RSS + lambda * sum(|b|)
    lambda: 14
    intercept: yes
    data: {y: [35, 40, 36, 38, 40, 43, 45, 43], x: [-2, -1, -1, -1, 0, 1, 2, 2]}
    claims: {solution.beta: [1.75], solution.intercept: 40, solution.beta.x: (35 - lambda/2)/16}
  - id: ridge-budget
    source: CompPhysics/MachineLearning, week 36
    objective: RSS + lambda * sum(b^2)
    budget: 1
    intercept: no
    data: {X: [[2, 0], [0, 1], [0, 0]], y: [4, 2, 3]}
    claims: {ols.beta: [2, 2], lambda: 4.571, solution.beta: [0.933, 0.359]}
  - id: lasso-budget
    source: CompPhysics/MachineLearning, week 36
    objective: RSS + lambda * sum(|b|)
    budget: 1
    intercept: no
    data: {X: [[2, 0], [0, 1], [0, 0]], y: [4, 2, 3]}
    claims: {lambda: 8, solution.beta: [1, 0]}
  - id: penalized-intercept
    source: uu-sml/course-sml-public, exercise 2.1(d)
    objective: RSS + lambda * sum(b^2)
    lambda: 1
    intercept: penalized
    data: {y: [-1, 1, 2], x: [2, 3, 4]}
    new_x: [5]
    claims: {solution.intercept: -0.538, solution.beta: [0.462], solution.prediction: 1.769}
  - id: many-minimizers
    source: scikit-learn's Lasso example
    objective: sklearn-lasso
    lambda: 0.1
    data: {X: [[0, 0], [1, 1], [2, 2]], y: [0, 1, 2]}
    problems:
      - {id: many-minimizers-printed, claims: {solution.beta: [0.85, 0], solution.intercept: 0.15, unique: no}}
      - {id: many-minimizers-other, claims: {solution.beta: [0.4, 0.45]}}
  - id: truncated-digits
    source: scikit-learn's elastic-net toy test
    objective: sklearn-elastic-net
    lambda: 0.5
    mix: 0.3
    data: {y: [-1, 0, 1], x: [-1, 0, 1]}
    new_x: [[2], [3], [4]]
    claims: {solution.beta: [0.50819], solution.prediction: [1.0163, 1.5245, 2.0327]}
  - id: roots-in-the-data
    source: University of Washington's regression course, lasso assignment
    objective: RSS + lambda * sum(|b|)
    lambda: 0.1
    intercept: no
    data:
      y: [1, 1]
      x1: [3/sqrt(13), 2/sqrt(13)]
      x2: [1/sqrt(10), 3/sqrt(10)]
    weights: [0, 1]
    start: [1, 4]
    order: [2, 1]
    claims: {sweep1.update1: 0.425558846691, sweep1.update1.beta.2: 4/sqrt(10) - 9/sqrt(130) - 1/20}
  - source: public lecture notes on the lasso, ridge and the elastic net
    intercept: yes
    data: {X: [[-1, -1], [-1, 1], [1, -1], [1, 1]], y: [2, 2, 7, 9]}
    problems:
      - id: grid-lasso
        objective: RSS + lambda * sum(|b|)
        lambda: 2
        convert_to: sklearn-lasso
        claims: {solution.beta: [2.750, 0.250], lambda_max: 24, knots: [24, 4], converted_lambda: 0.25}
      - {id: grid-ridge, objective: islr-ridge, lambda: 30, claims: {solution.beta: [0.3529, 0.0588]}}
  - id: from-sums
    source: a public course worksheet
    objective: RSS + lambda * sum(b^2)
    lambda: 1
    summary: {xtx: 10, xty: 6, x_mean: 3, y_mean: 4}
    claims: {solution.beta: [0.545], solution.intercept: 2.364}
  - id: effective-df
    source: a public statistics text
    objective: RSS + lambda * sum(b^2)
    lambda: 1
    summary: {xtx: [1, 100], xty: [2, 200]}
    claims: {solution.beta: [1, 1.980198], df: 1.490099}
