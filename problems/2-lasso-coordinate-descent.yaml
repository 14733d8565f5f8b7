# The examples' numbers are the tutorial's, as it prints them. It prints no answers to its questions, so those
# answers and their demonstrations are this project's, as is all the wording.
format: 1
title: Lasso by coordinate descent
source: The Lasso Objective, Standardization, and Coordinate Descent (tutorial)
problems:
  - id: lasso-example-1
    title: Standardizing two columns
    tags: [lasso, example-1]
    standardize: n
    data: {a: [10, 20, 30, 40], b: [1, 1, 3, 3]}
    question: |
      Four records hold a cost $x_1 = (10, 20, 30, 40)'$ in dollars and a time $x_2 = (1, 1, 3, 3)'$ in hours.
      Take each column's mean from it, and divide what is left by its root mean square (divisor $n$).
    steps:
      mean.a: (10 + 20 + 30 + 40)/4 = 25
      centered.a: (-15, -5, 5, 15)
      variance.a: (225 + 25 + 25 + 225)/4 = 125
      scale.a: sqrt(125) ≈ 11.18
      mean.b: (1 + 1 + 3 + 3)/4 = 2
      centered.b: (-1, -1, 1, 1)
      variance.b: 1
      scale.b: 1
      mean_square: [1, 1]
    claims:
      standardized.a: (-1.342, -0.4472, 0.4472, 1.342)
      standardized.b: (-1, -1, 1, 1)

  - objective: RSS/(2n) + lambda * sum(|b|)
    problems:
      - id: lasso-example-2
        title: One column of mean square one
        tags: [lasso, example-2]
        lambda: 0.5
        data: {y: [-2, 2, -2, 2], x: [-1, 1, -1, 1]}
        question: |
          Both $x = (-1, 1, -1, 1)'$ and $y = (-2, 2, -2, 2)'$ have mean zero. Make one update from $\beta = 0$ on

          $$Q = \frac{\mathrm{RSS}}{2n} + \lambda \lvert\beta\rvert, \qquad \lambda = 0.5,$$

          and compare $Q$ there with $Q$ at the least-squares slope.
        steps:
          mean_square: 1
          sweep1.update1.partial_residual: (-2, 2, -2, 2)
          sweep1.update1.score: (2 + 2 + 2 + 2)/4 = 2
          sweep1.fitted: (-1.5, 1.5, -1.5, 1.5)
          sweep1.residual: (-0.5, 0.5, -0.5, 0.5)
          sweep1.loss: 4(0.5^2)/(2*4) = 0.125
          sweep1.penalty: 0.5|1.5| = 0.75
          ols.beta: 2
          ols.rss: 0
        claims:
          sweep1.update1: (2 - 0.5) = 1.5
          sweep1.objective: 0.125 + 0.75 = 0.875
          ols.objective: 0.5(2) = 1

      - id: lasso-example-3
        title: Two sweeps on correlated columns
        tags: [lasso, example-3]
        lambda: 0.2
        data: {y: [-2, 1, 1], x1: [-1, 0, 1], x2: [-1, 1, 0]}
        question: |
          The columns $x_1 = (-1, 0, 1)'$, $x_2 = (-1, 1, 0)'$ and $y = (-2, 1, 1)'$ are centered. From
          $\beta = (0, 0)$, make two sweeps, each with $\beta_1$ first, on

          $$Q = \frac{\mathrm{RSS}}{2n} + \lambda (\lvert\beta_1\rvert + \lvert\beta_2\rvert), \qquad \lambda = 0.2.$$
        steps:
          mean: [0, 0]
          mean_square: [2/3, 2/3]
          mean_xx.1.2: 1/3
          sweep1.update1.score: 3/3 = 1
          sweep1.update1.mean_numerator: 0.8
          sweep1.update1: 0.8/(2/3) = 1.2
          sweep1.update2.score: 1 - 1.2(1/3) = 0.6
          sweep1.update2.mean_numerator: 0.4
          sweep1.update2: 0.4/(2/3) = 0.6
          sweep2.update1.score: 1 - 0.6(1/3) = 0.8
          sweep2.update1: (0.8 - 0.2)/(2/3) = 0.9
          sweep2.update2.score: 1 - 0.9(1/3) = 0.7
          sweep2.update2: (0.7 - 0.2)/(2/3) = 0.75
        claims:
          sweep1.beta: (1.2, 0.6)
          sweep2.beta: (0.9, 0.75)

      - tags: [lasso, example-4]
        data: {y: [-2, 2, -2, 2], x: [-1, 1, -1, 1]}
        rescale: {x: 10}
        problems:
          - id: lasso-example-4a
            title: New units, and the same penalty
            lambda: 0.5
            question: |
              With $x = (-1, 1, -1, 1)'$ and $y = (-2, 2, -2, 2)'$, the objective
              $\mathrm{RSS}/(2n) + \lambda \lvert\beta\rvert$ at $\lambda = 0.5$ gives the fitted values $1.5x$.
              Now multiply every value of $x$ by 10, keep $\lambda$, and make one update from $\beta = 0$.
            steps:
              mean_square: 100
              sweep1.update1.score: 20
              sweep1.update1.mean_numerator: 19.5
            claims:
              sweep1.update1: 19.5/100 = 0.195
              sweep1.fitted: (-1.95, 1.95, -1.95, 1.95)
              restoring_lambda: 10(0.5) = 5
          - id: lasso-example-4b
            title: New units, and a penalty to match
            lambda: 5
            question: |
              Take $x = (-1, 1, -1, 1)'$ and $y = (-2, 2, -2, 2)'$, and multiply every value of $x$ by 10. Make one
              update from $\beta = 0$ on $\mathrm{RSS}/(2n) + \lambda \lvert\beta\rvert$, this time with $\lambda = 5$.
            steps:
              sweep1.update1.mean_numerator: 15
            claims:
              sweep1.update1: 15/100 = 0.15
              sweep1.fitted: (-1.5, 1.5, -1.5, 1.5)

      - id: lasso-question-1
        title: Why the intercept goes unpenalized
        tags: [lasso, question-1]
        lambda: 1/3
        intercept: yes
        data: {y: [5, 7, 9], x: [0, 1, 2]}
        question: |
          The lasso penalizes slopes and leaves the intercept alone. Give the reason, and say how centering takes the
          intercept out of the problem.

          Then fit $\alpha + \beta x$ to $x = (0, 1, 2)'$ and $y = (5, 7, 9)'$ by minimizing
          $\mathrm{RSS}/(2n) + \lambda \lvert\beta\rvert$ with $\lambda = 1/3$.
        answer: |
          The intercept only says where the zero of $y$ lies. If it were penalized, adding a constant to every response
          would change the slopes. Left free, its best value for any slopes is
          $\alpha = \bar y - \sum_j \bar x_j \beta_j$. Putting that into the objective leaves a lasso with no intercept
          on the centered columns: solve it for the slopes, and get $\alpha$ from the formula afterwards.
        steps:
          centered.x: [-1, 0, 1]
          centered.y: [-2, 0, 2]
        claims:
          solution.beta: (4/3 - 1/3)/(2/3) = 3/2
          solution.intercept: 7 - 1(3/2) = 11/2

      - id: lasso-question-2
        title: An update from a score
        tags: [lasso, question-2]
        lambda: 0.3
        summary: {mean_xx: 4, mean_xy: 1.1}
        question: |
          Coordinate descent on $\mathrm{RSS}/(2n) + \lambda \sum_j \lvert\beta_j\rvert$, with $\lambda = 0.3$, begins
          with a centered column that has $x'x/n = 4$. Its score against the partial residual is $x'r/n = 1.1$.
          Update its slope.
        claims:
          sweep1.update1: (1.1 - 0.3)/4 = 0.2

      - id: lasso-question-3
        title: A predictor five times as large
        tags: [lasso, question-3]
        lambda: 0.5
        data: {y: [-2, 2, -2, 2], x: [-1, 1, -1, 1]}
        rescale: {x: 5}
        question: |
          Every value of a predictor is multiplied by 5. What must happen to its slope for the fitted values to stay as
          they were? Explain why the lasso does not give that slope if $\lambda$ is left as it was.

          Try it on $x = (-1, 1, -1, 1)'$ and $y = (-2, 2, -2, 2)'$, where minimizing
          $\mathrm{RSS}/(2n) + \lambda \lvert\beta\rvert$ with $\lambda = 0.5$ gave $\beta = 1.5$ before the change.
        answer: |
          The slope must be divided by 5. The same fitted values then cost a fifth of the penalty that they did, so at
          the same $\lambda$ the lasso shrinks this predictor less. Here the old fit needs the slope $1.5/5 = 0.3$, but
          the lasso gives $0.38$. With one predictor, multiplying $\lambda$ by 5 brings the old fit back. With several,
          it is this predictor's own penalty that must be multiplied.
        claims:
          solution.beta: (10 - 0.5)/25 = 0.38
          restoring_lambda: 5(0.5) = 2.5

      - id: lasso-question-4
        title: Why one update moves the next score
        tags: [lasso, question-4]
        lambda: 0.2
        data: {y: [-2, 1, 1], x1: [-1, 0, 1], x2: [-1, 1, 0]}
        question: |
          Coordinate descent on $\mathrm{RSS}/(2n) + \lambda (\lvert\beta_1\rvert + \lvert\beta_2\rvert)$, with
          $\lambda = 0.2$, starts from zero on $x_1 = (-1, 0, 1)'$, $x_2 = (-1, 1, 0)'$ and $y = (-2, 1, 1)'$.
          Once $\beta_1$ has been updated, the score of $x_2$ is no longer $x_2'y/n$. Explain why, and work out both.
        answer: |
          The score is taken against the partial residual $y - x_1 \beta_1$, so it is
          $x_2'y/n - \beta_1 x_2'x_1/n$. The columns are correlated ($x_2'x_1/n = 1/3$), and $x_1$ has by now
          explained part of what $x_2$ could. Were they orthogonal, the score would not move.
        steps:
          mean_xx.1.2: 1/3
          sweep1.update1: 1.2
        claims:
          mean_xy.2: 1
          sweep1.update2.score: 1 - 1.2(1/3) = 0.6

      - id: lasso-question-5
        title: What a zero slope shows
        tags: [lasso, question-5]
        lambda: 0.5
        data: {y: [-2.25, 1.75, -1.75, 2.25], x1: [-1, 1, -1, 1], x2: [-1, -1, 1, 1]}
        question: |
          The lasso sets a predictor's slope to zero. May we conclude that the predictor has no causal effect on the
          response? Say what we may conclude.

          As a test, let $x_1 = (-1, 1, -1, 1)'$ and $x_2 = (-1, -1, 1, 1)'$ produce $y$ with no noise, as
          $y = 2x_1 + 0.25x_2 = (-2.25, 1.75, -1.75, 2.25)'$. Minimize
          $\mathrm{RSS}/(2n) + \lambda (\lvert\beta_1\rvert + \lvert\beta_2\rvert)$ with $\lambda = 0.5$.
        answer: |
          No. A zero shows only that, for these data, these units and this $\lambda$, the predictor's score against the
          residuals is at most $\lambda$ in size, so that moving its slope would cost at least as much penalty as it
          saves loss. A weak effect, or one that a correlated predictor stands in for, gives a zero as well. Here $x_2$
          helped to produce $y$, yet its slope is zero for every $\lambda$ from $0.25$ up.
        steps:
          ols.beta: [2, 0.25]
        claims:
          solution.beta: [1.5, 0]
          zeroing_lambda.2: 0.25
