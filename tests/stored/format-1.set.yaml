format: 1
title: A stored exam
instructions: |-
  Show your work, and give $\lambda$ exactly.
problems:
  - id: ridge-sweep-1-007
    question: |-
      To test a program that fits ridge regressions by coordinate descent, work its first sweep by hand.

      | Observation | 1 | 2 | 3 | 4 |
      | :-- | --: | --: | --: | --: |
      | $y$ | $-2$ | $2$ | $2$ | $-6$ |
      | $x_{1}$ | $-1$ | $1$ | $0$ | $-1$ |
      | $x_{2}$ | $1$ | $-1$ | $1$ | $-1$ |

      The objective is

      $$Q = \frac{\mathrm{RSS}}{2 n} + \frac{\lambda}{2} \sum_j \beta_j^2$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = \frac{3}{4}$.

      The model has no intercept. Coordinate descent starts from $\beta = (-2, -1)$, and each sweep updates $\beta_{1}$, then $\beta_{2}$.

      Find the slopes $\beta$ after sweep 1.

      Give exact values, or decimals to at least 3 places.
    family: ridge-sweep
    difficulty: medium
    seed: 1
    student: 007
    slot: 1-ridge-sweep
    marks: 4
    objective: RSS/(2n) + lambda/2*sum(b^2)
    lambda: 3/4
    data:
      y: [-2, 2, 2, -6]
      x1: [-1, 1, 0, -1]
      x2: [1, -1, 1, -1]
    intercept: no
    start: [-2, -1]
    claims:
      sweep1.beta: [3/2, 11/14]
  - id: lasso-orthogonal-1-007
    question: |-
      A designed experiment was analyzed by least squares. It is now to be analyzed with the lasso.

      The predictors are mutually orthogonal. You are given $n = 20$, $x_{1}'x_{1}/n = 0.5$, $x_{2}'x_{2}/n = 0.5$ and $x_{3}'x_{3}/n = 0.5$. The least-squares slopes are $b_{1} = 6.2$, $b_{2} = -5.8$ and $b_{3} = 6.4$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{n} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 4$.

      Find the slopes $\beta$ at the minimizer.
    family: lasso-orthogonal
    difficulty: medium
    seed: 1
    student: 007
    slot: 2-lasso-orthogonal
    marks: 2
    objective: RSS/n + lambda*sum(|b|)
    lambda: 4
    summary:
      n: 20
      mean_xx: [0.5, 0.5, 0.5]
      ols: [6.2, -5.8, 6.4]
    claims:
      solution.beta: [11/5, -9/5, 12/5]
    choices:
      - {value: [6, -28/5, 31/5], mistake: missing-n}
      - {value: [51/5, -49/5, 0], mistake: other}
      - {value: [11/5, -9/5, 12/5]}
      - {value: [21/5, -19/5, 22/5], mistake: half-penalty}
      - {value: [51/5, -49/5, 52/5], mistake: penalty-sign}
  - id: standardize-1-007
    question: |-
      A package standardizes its predictors before it applies the penalty. Reproduce its result by hand.

      | Observation | 1 | 2 | 3 | 4 | 5 |
      | :-- | --: | --: | --: | --: | --: |
      | $y$ | $8$ | $9$ | $6$ | $2$ | $5$ |
      | $x$ | $7$ | $6$ | $11$ | $11$ | $10$ |

      The objective is

      $$Q = \frac{\mathrm{RSS}}{n} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = \frac{6}{5}$.

      The model has an intercept $\alpha$, which is not penalized. The predictor is centered and divided by its standard deviation (divisor $n$). The penalty applies to slopes on this standardized scale. Unless stated otherwise, $\beta$ is reported on the scale of the data as given.

      Find the following.

      (a) the standardized values of $x$ (divisor $n$)

      (b) $\beta$ at the minimizer

      Give exact values, or decimals to at least 3 places.
    family: standardize
    difficulty: hard
    seed: 1
    student: 007
    slot: 3-standardize
    objective: RSS/n + lambda*sum(|b|)
    lambda: 6/5
    data:
      y: [8, 9, 6, 2, 5]
      x: [7, 6, 11, 11, 10]
    intercept: yes
    standardize: n
    claims:
      standardized.1: [-sqrt(110)/11, -3*sqrt(110)/22, sqrt(110)/11, sqrt(110)/11, sqrt(110)/22]
      solution.beta.1: (-110 + 3*sqrt(110))/110
  - id: compare-points-1-007
    question: |-
      A better fit to the data need not have the better objective. Compare these candidates.

      You are given $n = 10$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{n} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = \frac{2}{5}$.

      The candidates are these.

      | Candidate | $\beta$ | $\mathrm{RSS}$ |
      | :-- | --: | --: |
      | M1 | $(-3, 4, -1)$ | $17$ |
      | M2 | $(1, 2, 4)$ | $22$ |
      | M3 | $(2, 1, -1)$ | $39$ |
      | M4 | $(-3, -3, -4)$ | $13$ |

      Find the following.

      (a) the objective at M1

      (b) the objective at M2

      (c) the objective at M3

      (d) the objective at M4

      (e) the best candidate

      Give exact values, or decimals to at least 3 places.
    family: compare-points
    difficulty: medium
    seed: 1
    student: 007
    slot: 4-compare-points
    objective: RSS/n + lambda*sum(|b|)
    lambda: 2/5
    summary:
      n: 10
    points:
      M1: {beta: [-3, 4, -1], rss: 17}
      M2: {beta: [1, 2, 4], rss: 22}
      M3: {beta: [2, 1, -1], rss: 39}
      M4: {beta: [-3, -3, -4], rss: 13}
    claims:
      M1.objective: 49/10
      M2.objective: 5
      M3.objective: 11/2
      M4.objective: 53/10
      best: M1
  - id: rescale-1-007
    question: |-
      Unlike least squares, a penalized fit depends on the units of the data. The sums below are in the old units.

      You are given $n = 4$, $x'x = 5$ and $x'y = -14$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{2} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 6$.

      Before fitting, the units are changed by multiplying $x$ by $2$ and $y$ by $5$. The fit asked for is that of the changed data, with $\lambda$ as given.

      Find the following.

      (a) the $\lambda$ that gives back the fitted model from before the rescaling

      (b) $\beta$ at the minimizer

      Give exact values, or decimals to at least 3 places.
    family: rescale
    difficulty: medium
    seed: 1
    student: 007
    slot: 5-rescale
    objective: RSS/2 + lambda*sum(|b|)
    lambda: 6
    summary:
      n: 4
      xtx: [5]
      xty: [-14]
    rescale: {x1: 2, y: 5}
    claims:
      restoring_lambda: 60
      solution.beta.1: -67/10
  - id: convert-lambda-1-007
    question: |-
      A paper reports its penalty under one convention, and your code uses another.

      You are given $n = 36$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{2 n} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 1.75$.

      A second objective is

      $$Q^{*} = \mathrm{RSS} + \lambda \sum_j \lvert\beta_j\rvert$$

      Find the $\lambda$ that gives the same fit under the second objective.

      Give exact values, or decimals to at least 3 places.
    family: convert-lambda
    difficulty: medium
    seed: 1
    student: 007
    slot: 6-convert-lambda
    objective: RSS/(2n) + lambda*sum(|b|)
    lambda: 1.75
    summary:
      n: 36
    convert_to: RSS + lambda*sum(|b|)
    claims:
      converted_lambda: 126
  - id: lasso-budget-1-007
    question: |-
      The lasso can be stated with a budget or with a penalty. Connect the two for this problem.

      The predictors are mutually orthogonal. You are given $n = 8$, $x_{1}'x_{1} = 3$, $x_{2}'x_{2} = 3$, $x_{3}'x_{3} = 12$, $x_{1}'y = 14$, $x_{2}'y = -16$ and $x_{3}'y = -21$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{2} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares. No $\lambda$ is given: the fit is to minimize $\mathrm{RSS}$ within the budget $\sum_j \lvert\beta_j\rvert \le 5$.

      Find the following.

      (a) the slopes $\beta$ at the minimizer

      (b) the value of $\lambda$ that meets the budget

      Give exact values, or decimals to at least 3 places.
    family: lasso-budget
    difficulty: medium
    seed: 1
    student: 007
    slot: 7-lasso-budget
    objective: RSS/2 + lambda*sum(|b|)
    budget: 5
    summary:
      n: 8
      xtx: [3, 3, 12]
      xty: [14, -16, -21]
    claims:
      solution.beta: [5/3, -7/3, -1]
      lambda: 9
  - id: "ridge-sweep-1-Élève 2"
    question: |-
      To test a program that fits ridge regressions by coordinate descent, work its first sweep by hand.

      | Observation | 1 | 2 | 3 | 4 |
      | :-- | --: | --: | --: | --: |
      | $y$ | $-6$ | $0$ | $-5$ | $0$ |
      | $x_{1}$ | $-1$ | $1$ | $-1$ | $1$ |
      | $x_{2}$ | $1$ | $0$ | $-1$ | $1$ |

      The objective is

      $$Q = \mathrm{RSS} + \lambda \sum_j \beta_j^2$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 3$.

      The model has no intercept. Coordinate descent starts from $\beta = (-2, 2)$, and each sweep updates $\beta_{1}$, then $\beta_{2}$.

      Find the slopes $\beta$ after sweep 1.

      Give exact values, or decimals to at least 3 places.
    family: ridge-sweep
    difficulty: medium
    seed: 1
    student: "Élève 2"
    slot: 1-ridge-sweep
    marks: 4
    objective: RSS + lambda*sum(b^2)
    lambda: 3
    data:
      y: [-6, 0, -5, 0]
      x1: [-1, 1, -1, 1]
      x2: [1, 0, -1, 1]
    intercept: no
    start: [-2, 2]
    claims:
      sweep1.beta: [9/7, -8/21]
  - id: "lasso-orthogonal-1-Élève 2"
    question: |-
      An agronomist models crop yield ($y$) from fertilizer ($x_{1}$), soil acidity ($x_{2}$) and rainfall ($x_{3}$), all in coded units. The least-squares fit is known, and a lasso fit is wanted.

      The predictors are mutually orthogonal. You are given $n = 20$, $x_{1}'x_{1} = 5$, $x_{2}'x_{2} = 40$ and $x_{3}'x_{3} = 20$. The least-squares slopes are $b_{1} = -4.2$, $b_{2} = -0.3$ and $b_{3} = 0.5$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{2} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 16$.

      Find the slopes $\beta$ at the minimizer.
    family: lasso-orthogonal
    difficulty: medium
    seed: 1
    student: "Élève 2"
    slot: 2-lasso-orthogonal
    marks: 2
    objective: RSS/2 + lambda*sum(|b|)
    lambda: 16
    summary:
      n: 20
      xtx: [5, 40, 20]
      ols: [-4.2, -0.3, 0.5]
    claims:
      solution.beta: [-1, 0, 0]
    choices:
      - {value: [-21/5, -3/10, 0], mistake: other}
      - {value: [-21/5, -3/10, 1/2], mistake: no-penalty}
      - {value: [-1, 0, 0]}
      - {value: [-5, 0, 0], mistake: unit-scale}
      - {value: [-21/5, 0, 0], mistake: hard-threshold}
  - id: "standardize-1-Élève 2"
    question: |-
      Standardize the predictor, then fit this penalized regression.

      | Observation | 1 | 2 | 3 | 4 | 5 |
      | :-- | --: | --: | --: | --: | --: |
      | $y$ | $3$ | $7$ | $4$ | $9$ | $2$ |
      | $x$ | $9$ | $6$ | $3$ | $6$ | $6$ |

      The objective is

      $$Q = \mathrm{RSS} + \lambda \sum_j \beta_j^2$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 1$.

      The model has an intercept $\alpha$, which is not penalized. The predictor is centered and divided by its standard deviation (divisor $n$). The penalty applies to slopes on this standardized scale. Unless stated otherwise, $\beta$ is reported on the scale of the data as given.

      Find the following.

      (a) the standardized values of $x$ (divisor $n$)

      (b) $\beta$ at the minimizer

      Give exact values, or decimals to at least 3 places.
    family: standardize
    difficulty: hard
    seed: 1
    student: "Élève 2"
    slot: 3-standardize
    objective: RSS + lambda*sum(b^2)
    lambda: 1
    data:
      y: [3, 7, 4, 9, 2]
      x: [9, 6, 3, 6, 6]
    intercept: yes
    standardize: n
    claims:
      standardized.1: [sqrt(10)/2, 0, -sqrt(10)/2, 0, 0]
      solution.beta.1: -5/36
  - id: "compare-points-1-Élève 2"
    question: |-
      Several fits to the same data have been proposed.

      You are given $n = 4$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{n} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 2$.

      The candidates are these.

      | Candidate | $\beta$ | $\mathrm{RSS}$ |
      | :-- | --: | --: |
      | M1 | $(-1, 4, 4)$ | $15$ |
      | M2 | $(-2, 2, 3)$ | $31$ |
      | M3 | $(-2, -2, -4)$ | $19$ |
      | M4 | $(-2, -2, -2)$ | $37$ |

      Find the following.

      (a) the objective at M1

      (b) the objective at M2

      (c) the objective at M3

      (d) the objective at M4

      (e) the best candidate

      Give exact values, or decimals to at least 3 places.
    family: compare-points
    difficulty: medium
    seed: 1
    student: "Élève 2"
    slot: 4-compare-points
    objective: RSS/n + lambda*sum(|b|)
    lambda: 2
    summary:
      n: 4
    points:
      M1: {beta: [-1, 4, 4], rss: 15}
      M2: {beta: [-2, 2, 3], rss: 31}
      M3: {beta: [-2, -2, -4], rss: 19}
      M4: {beta: [-2, -2, -2], rss: 37}
    claims:
      M1.objective: 87/4
      M2.objective: 87/4
      M3.objective: 83/4
      M4.objective: 85/4
      best: M3
  - id: "rescale-1-Élève 2"
    question: |-
      Unlike least squares, a penalized fit depends on the units of the data. The sums below are in the old units.

      You are given $n = 5$, $x'x = 5$ and $x'y = 6$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{2} + \frac{\lambda}{2} \sum_j \beta_j^2$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 1$.

      Before fitting, the units are changed by multiplying $x$ by $4$ and $y$ by $5$. The fit asked for is that of the changed data, with $\lambda$ as given.

      Find the following.

      (a) the $\lambda$ that gives back the fitted model from before the rescaling

      (b) $\beta$ at the minimizer

      Give exact values, or decimals to at least 3 places.
    family: rescale
    difficulty: medium
    seed: 1
    student: "Élève 2"
    slot: 5-rescale
    objective: RSS/2 + lambda/2*sum(b^2)
    lambda: 1
    summary:
      n: 5
      xtx: [5]
      xty: [6]
    rescale: {x1: 4, y: 5}
    claims:
      restoring_lambda: 16
      solution.beta.1: 40/27
  - id: "convert-lambda-1-Élève 2"
    question: |-
      Two textbooks write the same penalized regression differently.

      You are given $n = 16$.

      The objective is

      $$Q = \frac{\mathrm{RSS}}{2 n} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares and $\lambda = 0.4$.

      A second objective is

      $$Q^{*} = \frac{\mathrm{RSS}}{n} + \lambda \sum_j \lvert\beta_j\rvert$$

      Find the $\lambda$ that gives the same fit under the second objective.

      Give exact values, or decimals to at least 3 places.
    family: convert-lambda
    difficulty: medium
    seed: 1
    student: "Élève 2"
    slot: 6-convert-lambda
    objective: RSS/(2n) + lambda*sum(|b|)
    lambda: 0.4
    summary:
      n: 16
    convert_to: RSS/n + lambda*sum(|b|)
    claims:
      converted_lambda: 4/5
  - id: "lasso-budget-1-Élève 2"
    question: |-
      A textbook states this lasso with a budget, but the software at hand needs a $\lambda$.

      The predictors are mutually orthogonal. You are given $n = 4$, $x_{1}'x_{1} = 12$, $x_{2}'x_{2} = 6$, $x_{3}'x_{3} = 4$, $x_{1}'y = -12$, $x_{2}'y = 11$ and $x_{3}'y = 11$.

      The objective is

      $$Q = \mathrm{RSS} + \lambda \sum_j \lvert\beta_j\rvert$$

      where $\mathrm{RSS}$ is the residual sum of squares. No $\lambda$ is given: the fit is to minimize $\mathrm{RSS}$ within the budget $\sum_j \lvert\beta_j\rvert \le 3$.

      Find the following.

      (a) the slopes $\beta$ at the minimizer

      (b) the value of $\lambda$ that meets the budget

      Give exact values, or decimals to at least 3 places.
    family: lasso-budget
    difficulty: medium
    seed: 1
    student: "Élève 2"
    slot: 7-lasso-budget
    objective: RSS + lambda*sum(|b|)
    budget: 3
    summary:
      n: 4
      xtx: [12, 6, 4]
      xty: [-12, 11, 11]
    claims:
      solution.beta: [-41/72, 35/36, 35/24]
      lambda: 31/3
