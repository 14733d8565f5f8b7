# The numbers are the tutorial's, as it prints them. The wording is this project's.
format: 1
title: Ridge by coordinate descent
source: Coordinate Descent for Ridge (Exam SRM tutorial)
objective: RSS/2 + lambda/2 * sum(b^2)
intercept: no
problems:
  - id: ridge-example-1
    title: One sweep that lands on the minimum
    tags: [ridge, example-1]
    lambda: 2
    data: {y: [3, -1, -2], x1: [1, -1, 0], x2: [1, 1, -2]}
    question: |
      Fit $y = (3, -1, -2)'$ on $x_1 = (1, -1, 0)'$ and $x_2 = (1, 1, -2)'$, with no intercept, by minimizing

      $$Q = \tfrac12 \mathrm{RSS} + \tfrac{\lambda}{2} (\beta_1^2 + \beta_2^2), \qquad \lambda = 2.$$

      Both slopes begin at zero. Update $\beta_1$ and then $\beta_2$, once each.
    steps:
      sweep1.update1.partial_residual: (3, -1, -2)'
      xty.1: 3 + 1 + 0 = 4
      xtx.1.1: 1 + 1 + 0 = 2
      sweep1.update1: 4/(2 + 2) = 1
      sweep1.update2.partial_residual: (2, 0, -2)'
      sweep1.update2.xtr: 2 + 0 + 4 = 6
      xtx.2.2: 1 + 1 + 4 = 6
      sweep1.update2: 6/(6 + 2) = 3/4
      sweep1.fitted: (7/4, -1/4, -3/2)'
      sweep1.residual: (5/4, -3/4, -1/2)'
      sweep1.rss: 25/16 + 9/16 + 1/4 = 19/8
      sweep1.loss: (1/2)(19/8) = 19/16
      sweep1.penalty: (2/2)(1 + 9/16) = 25/16
      sweep1.xte.1: 5/4 + 3/4 = 2
      sweep1.xte.2: 5/4 - 3/4 + (-2)(-1/2) = 3/2
      sweep1.penalty_slope: [2, 3/2]
    claims:
      sweep1.beta: [1, 3/4]
      sweep1.objective: 19/16 + 25/16 = 11/4
      sweep1.coordinate_optimal: [yes, yes]

  - id: ridge-example-2
    title: Orthogonal columns are shrunk too
    tags: [ridge, example-2]
    lambda: 2
    data: {y: [2, 0, -2], x1: [1, 0, -1], x2: [1, -2, 1]}
    question: |
      The response $y = (2, 0, -2)'$ and the predictors $x_1 = (1, 0, -1)'$ and $x_2 = (1, -2, 1)'$ all have mean
      zero, and the model has no intercept. The objective is

      $$Q = \tfrac12 \mathrm{RSS} + \tfrac{\lambda}{2} (\beta_1^2 + \beta_2^2), \qquad \lambda = 2.$$

      From $\beta = (0, 0)$, update $\beta_1$ and then $\beta_2$. See also what $\beta_1$ would be with no penalty.
    steps:
      sweep1.update1.partial_residual: (2, 0, -2)'
      xty.1: 2 + 0 + 2 = 4
      xtx.1.1: 2
      sweep1.update1: 4/(2 + 2) = 1
      xtx.1.2: 1 + 0 - 1 = 0
      sweep1.update2.partial_residual: (1, 0, -1)'
      sweep1.update2.xtr: 1 + 0 - 1 = 0
      xtx.2.2: 1 + 4 + 1 = 6
      sweep1.update2: 0/(6 + 2) = 0
      sweep1.fitted: (1, 0, -1)'
      sweep1.residual: (1, 0, -1)'
      sweep1.rss: 2
      sweep1.penalty: 2(1^2 + 0^2)/2 = 1
      sweep1.xte: [2, 0]
      sweep1.penalty_slope: [2, 0]
    claims:
      sweep1.beta: [1, 0]
      sweep1.objective: 2/2 + 1 = 2
      ols.beta.1: 4/2 = 2

  - id: ridge-example-3
    title: Correlated columns need more sweeps
    tags: [ridge, example-3]
    lambda: 1
    data: {y: [2, 1], x1: [1, 0], x2: [1, 1]}
    question: |
      Two observations give $y = (2, 1)'$, $x_1 = (1, 0)'$ and $x_2 = (1, 1)'$. There is no intercept, and

      $$Q = \tfrac12 \mathrm{RSS} + \tfrac{\lambda}{2} (\beta_1^2 + \beta_2^2), \qquad \lambda = 1.$$

      Coordinate descent begins at $\beta = (0, 0)$, and each sweep updates $\beta_1$ before $\beta_2$.
    steps:
      xty.1: 2
      xtx.1.1: 1
      sweep1.update1: 2/(1 + 1) = 1
      sweep1.update2.partial_residual: (1, 1)'
      sweep1.update2.xtr: 2
      xtx.2.2: 2
      sweep1.update2: 2/(2 + 1) = 2/3
      sweep2.update1.partial_residual: (4/3, 1/3)'
      sweep2.update1: (4/3)/(1 + 1) = 2/3
      sweep2.update2.partial_residual: (4/3, 1)'
      sweep2.update2.xtr: 7/3
      sweep2.update2: (7/3)/(2 + 1) = 7/9
      sweep2.fitted: (2/3 + 7/9, 7/9)' = (13/9, 7/9)'
      sweep2.residual: (5/9, 2/9)'
      sweep2.rss: 25/81 + 4/81 = 29/81
      sweep2.loss: 29/162
      sweep2.penalty: ((2/3)^2 + (7/9)^2)/2 = (36/81 + 49/81)/2 = 85/162
      sweep2.xte.1: 5/9
      sweep2.xte.2: 5/9 + 2/9 = 7/9
      sweep2.penalty_slope: [2/3, 7/9]
    claims:
      sweep1.beta: [1, 2/3]
      sweep2.beta: [2/3, 7/9]
      sweep2.objective: 29/162 + 85/162 = 114/162 = 19/27
      sweep2.coordinate_optimal: [no, yes]
      sweep3.update1: (2 - 7/9)/2 = 11/18

  - id: ridge-question-1
    title: One predictor
    tags: [ridge, question-1]
    lambda: 1
    data: {y: [2, 0, 1], x: [1, -1, 1]}
    question: |
      A line through the origin is fitted to $x = (1, -1, 1)'$ and $y = (2, 0, 1)'$ by minimizing
      $\tfrac12 \mathrm{RSS} + \tfrac{\lambda}{2} \beta^2$ with $\lambda = 1$. Make one update from $\beta = 0$.
    claims:
      sweep1.update1: 3/4
      sweep1.residual: (5/4, 3/4, 1/4)'

  - id: ridge-question-2
    title: Two updates in turn
    tags: [ridge, question-2]
    lambda: 1
    data: {y: [2, 1, 0], x1: [1, 0, 1], x2: [0, 1, 1]}
    question: |
      The data are $x_1 = (1, 0, 1)'$, $x_2 = (0, 1, 1)'$ and $y = (2, 1, 0)'$, and the model has no intercept.
      Make one sweep from $\beta = (0, 0)$, with $\beta_1$ first, on
      $\tfrac12 \mathrm{RSS} + \tfrac{\lambda}{2} (\beta_1^2 + \beta_2^2)$ with $\lambda = 1$.
    claims:
      sweep1.update1: 2/3
      sweep1.update2: 1/9

  - id: ridge-question-3
    title: A loss that is divided by n
    tags: [ridge, question-3]
    objective: RSS/(2n) + lambda/2 * sum(b^2)
    lambda: 1/2
    summary: {n: 4, xtx: 8, xty: 6}
    question: |
      With $n = 4$ observations and $\lambda = 1/2$, coordinate descent is run on

      $$Q = \frac{\mathrm{RSS}}{2n} + \frac{\lambda}{2} \sum_j \beta_j^2.$$

      The first column to be updated has $x'x = 8$, and its inner product with the partial residual is $x'r = 6$.
      Write the update as $x'r$ over a denominator.
    claims:
      sweep1.update1.denominator: 8 + 4(1/2) = 10
      sweep1.update1: 6/10 = 3/5

  - id: ridge-question-4
    title: The intercept for a fixed slope
    tags: [ridge, question-4]
    intercept: yes
    data: {y: [5, 7, 9], x: [0, 1, 2]}
    start: [2]
    question: |
      The line $\alpha + \beta x$ is fitted to $x = (0, 1, 2)'$ and $y = (5, 7, 9)'$. The slope starts at $\beta = 2$
      and is held there. The intercept carries no penalty. Which $\alpha$ makes the residual sum of squares least?
    steps:
      mean.y: 7
      mean.x: 1
    claims:
      start.intercept: 7 - 2(1) = 5
