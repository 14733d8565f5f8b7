title: Choosing among candidate fits by their objective
plan:
  kind: pick('ridge', 'lasso')
  objective: convention(kind)
  n: pick(4, 5, 10)
  count: {easy: '[choices, 3] | max', medium: '[choices, 4] | max', hard: '[choices, 5] | max'}
draw:
  level: 2 * integer(1, 3)
  candidates: candidates_for(count, 3, kind, level)
problem:
  objective: << objective >>
  lambda: << lambda_for(objective, n, level) >>
  summary: {n: << n >>}
  points: << candidates >>
ask:
  - << at_each(candidates, 'objective') >>
  - best
