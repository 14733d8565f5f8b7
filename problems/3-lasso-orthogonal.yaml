# The numbers are the tutorial's, as it prints them. The wording is this project's.
format: 1
title: Lasso on orthogonal columns
source: Why Orthogonality Makes Lasso Calculations Simpler (Clinical Biostats tutorial)
objective: RSS/(2n) + lambda * sum(|b|)
problems:
  - tags: [lasso, orthogonal, example-1]
    summary: {mean_xx: [1, 1, 1], ols: [2.4, -1.1, 0.5]}
    problems:
      - id: orthogonal-example-1a
        title: One threshold for all
        lambda: 0.6
        question: |
          Least squares gives the slopes $2.4$, $-1.1$ and $0.5$ on three centered columns. The columns are orthogonal,
          and each has $x_j'x_j/n = 1$. Minimize $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$ with
          $\lambda = 0.6$.
        steps:
          threshold: [0.6, 0.6, 0.6]
          solution.beta.1: 2.4 - 0.6 = 1.8
          solution.beta.2: -1.1 + 0.6 = -0.5
          solution.beta.3: 0
        claims:
          solution.beta: (1.8, -0.5, 0)
      - id: orthogonal-example-1b
        title: A lower threshold keeps every slope
        lambda: 0.25
        question: |
          Least squares gives the slopes $2.4$, $-1.1$ and $0.5$ on three centered columns. The columns are orthogonal,
          and each has $x_j'x_j/n = 1$. Minimize $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$ with
          $\lambda = 0.25$.
        steps:
          threshold: [0.25, 0.25, 0.25]
          solution.beta.1: 2.4 - 0.25 = 2.15
          solution.beta.2: -1.1 + 0.25 = -0.85
          solution.beta.3: 0.5 - 0.25 = 0.25
        claims:
          solution.beta: (2.15, -0.85, 0.25)

  - id: orthogonal-example-2
    title: Each column has its own threshold
    tags: [lasso, orthogonal, example-2]
    lambda: 0.5
    summary: {mean_xx: [2, 0.5], ols: [1.5, -2]}
    question: |
      Two columns are centered and orthogonal, with $x_1'x_1/n = 2$ and $x_2'x_2/n = 0.5$. Their least-squares slopes
      are $1.5$ and $-2$. Minimize $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$ with $\lambda = 0.5$, and
      then let $\lambda$ grow until each slope vanishes.
    steps:
      threshold.1: 0.5/2 = 0.25
      solution.beta.1: 1.5 - 0.25 = 1.25
      threshold.2: 0.5/0.5 = 1
      solution.beta.2: -2 + 1 = -1
      zeroing_lambda.1: 2(1.5) = 3
      zeroing_lambda.2: 0.5(2) = 1
    claims:
      solution.beta: (1.25, -1)
      zeroing_lambda: [3, 1]

  - id: orthogonal-example-3
    title: Starting from cross-products
    tags: [lasso, orthogonal, example-3]
    lambda: 0.5
    summary: {n: 10, xtx: [20, 5, 10], xty: [30, -10, 4]}
    question: |
      Of $n = 10$ centered observations on three orthogonal columns, only these sums are known:

      | $j$ | 1 | 2 | 3 |
      |:--|--:|--:|--:|
      | $x_j'x_j$ | $20$ | $5$ | $10$ |
      | $x_j'y$ | $30$ | $-10$ | $4$ |

      Minimize $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$ with $\lambda = 0.5$.
    steps:
      ols.beta.1: 30/20 = 1.5
      ols.beta.2: -10/5 = -2
      ols.beta.3: 4/10 = 0.4
      mean_square.1: 20/10 = 2
      mean_square.2: 5/10 = 0.5
      mean_square.3: 10/10 = 1
      threshold.1: 0.5/2 = 0.25
      threshold.2: 0.5/0.5 = 1
      threshold.3: 0.5/1 = 0.5
      solution.beta.1: 1.5 - 0.25 = 1.25
      solution.beta.2: -2 + 1 = -1
      solution.beta.3: 0
    claims:
      solution.beta: (1.25, -1, 0)
      solution.zeros: [3]

  - id: orthogonal-question-1
    title: A positive slope and a negative one
    tags: [lasso, orthogonal, question-1]
    lambda: 0.4
    summary: {mean_xx: [1, 1], ols: [1.8, -0.7]}
    question: |
      On two orthogonal columns, each with $x_j'x_j/n = 1$, least squares gives the slopes $1.8$ and $-0.7$.
      Minimize $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$ with $\lambda = 0.4$.
    claims:
      solution.beta: [1.4, -0.3]

  - id: orthogonal-question-2
    title: A mean square below one
    tags: [lasso, orthogonal, question-2]
    lambda: 0.4
    summary: {mean_xx: 0.8, ols: 1.2}
    question: |
      A column is orthogonal to all others. It has $x'x/n = 0.8$ and the least-squares slope $1.2$. Minimize
      $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$ with $\lambda = 0.4$.
    claims:
      solution.beta: 0.7

  - id: orthogonal-question-3
    title: Where a slope vanishes
    tags: [lasso, orthogonal, question-3]
    summary: {mean_xx: 1.5, ols: -0.8}
    question: |
      A column is orthogonal to all others. It has $x'x/n = 1.5$ and the least-squares slope $-0.8$. The objective is
      $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$, and $\lambda$ grows from zero. Find where the slope
      reaches zero.
    claims:
      zeroing_lambda: 1.2

  - id: orthogonal-question-4
    title: Is either slope dropped?
    tags: [lasso, orthogonal, question-4]
    lambda: 0.5
    summary: {mean_xx: [2, 0.5], ols: [0.6, -1.5]}
    question: |
      Least squares gives the slopes $0.6$ and $-1.5$ on orthogonal columns with $x_1'x_1/n = 2$ and
      $x_2'x_2/n = 0.5$. Minimize $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$ with $\lambda = 0.5$.
    claims:
      solution.beta: [0.35, -0.5]
      solution.zeros: none

  - id: orthogonal-question-5
    title: A loss without the half
    tags: [lasso, orthogonal, question-5]
    objective: RSS/n + 0.6 * sum(|b|)
    summary: {mean_xx: 2, ols: 1}
    question: |
      A column is orthogonal to all others. It has $x'x/n = 2$ and the least-squares slope $1$. This time the loss is
      not halved: minimize $\mathrm{RSS}/n + 0.6 \sum_j \lvert\beta_j\rvert$.
    claims:
      solution.beta: 0.85
