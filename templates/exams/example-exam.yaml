# exactcd generate example-exam --versions 4 -o exam.pdf
title: Ridge regression and the lasso
instructions: |
  Answer every question, and show your work. You have 60 minutes. No calculator is needed.
slots:
  - {family: convert-lambda, difficulty: easy, choices: 5, marks: 2}
  - {family: lasso-orthogonal, choices: 5, marks: 2, count: 2}
  - {family: ridge-sweep, marks: 4}
  - {family: lasso-sweep, marks: 4}
  - {family: standardize, marks: 4}
  - {family: find-the-error, marks: 4}
  - {family: lasso-path, marks: 6}
