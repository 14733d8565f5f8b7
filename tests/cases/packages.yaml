# What scikit-learn 1.9.1, statsmodels 0.15.0, glmnet 5.0, MASS 7.3 and lars 1.3 print at tight tolerances.
format: 1
tolerance: 1e-8
problems:
  - data: {X: [[1, 10, 3], [2, 14, -1], [4, 11, 2], [5, 19, 0], [7, 17, 4], [8, 25, 1], [3, 12, 5]], y: [7, 6, 12, 13, 20, 19, 11]}
    problems:
      - {id: call-2, objective: sklearn-ridge, lambda: 3, intercept: no,
         claims: {solution.beta: [1.45809398644, 0.29714111411, 0.826447593534]}}
      - {id: call-8, objective: sklearn-elastic-net, lambda: 2, mix: 0.25,
         claims: {solution.beta: [1.08665570258, 0.319656677581, 0.558218621806], solution.intercept: 1.86604957695}}
      - {id: call-12, objective: statsmodels, lambda: 0.5, mix: 0,
         claims: {solution.beta: [1.42069749557, 0.30845095399, 0.820907866448]}}
      - {id: call-15, objective: statsmodels, lambda: 2, mix: 0.25,
         claims: {solution.beta: [0.979587986571, 0.446789549881, 0.682525064337]}}
      - {id: call-18, objective: statsmodels, lambda: 0.5, mix: 1,
         claims: {solution.beta: [1.58843493678, 0.261857401659, 0.788913215654]}}
      - {id: call-42, objective: glmnet, lambda: 0.5, mix: 0,
         claims: {solution.beta: [1.5910012076, 0.156631882262, 0.678856357851], solution.intercept: 1.97853306825}}
      - {id: call-43, objective: glmnet, lambda: 0.5, mix: 0.5,
         claims: {solution.beta: [1.82827336221, 0.0, 0.459102918672], solution.intercept: 3.81776546747}}
      - {id: call-44, objective: glmnet, lambda: 0.5, mix: 1,
         claims: {solution.beta: [1.81468707594, 0.0, 0.357142857143], solution.intercept: 4.07991253168}}
      - {id: call-46, objective: glmnet, lambda: 0.5, mix: 0.5, standardize: no,
         claims: {solution.beta: [1.96348439816, 0.0, 0.537894341705], solution.intercept: 3.08070675305}}
      - {id: call-47, objective: glmnet, lambda: 0.5, mix: 1, standardize: no,
         claims: {solution.beta: [1.9365942029, 0.0, 0.482142857143], solution.intercept: 3.30745341615}}
      - {id: call-48, objective: glmnet, lambda: 0.5, mix: 0, intercept: no,
         claims: {solution.beta: [1.60974964979, 0.250062217721, 0.8530353223]}}
      - {id: call-50, objective: glmnet, lambda: 0.5, mix: 1, intercept: no,
         claims: {solution.beta: [1.54614494864, 0.272028103971, 0.737034557556]}}
      - {id: call-51, objective: glmnet, lambda: 0.5, mix: 0, standardize: no, intercept: no,
         claims: {solution.beta: [1.71539930283, 0.22023511815, 0.853397334279]}}
      - {id: call-52, objective: glmnet, lambda: 0.5, mix: 0.5, standardize: no, intercept: no,
         claims: {solution.beta: [1.65254626736, 0.240858140234, 0.821197224192]}}
      - {id: call-54, objective: glmnet, lambda: 0.5, mix: 0.5, weights: [0, 1, 4],
         claims: {solution.beta: [2.32397407769, -0.170282738517, 0.138431550486], solution.intercept: 4.96189596034}}
      - {id: call-55, objective: glmnet, lambda: 0.5, mix: 1, standardize: no, weights: [1, 2, 5],
         claims: {solution.beta: [2.22737658888, -0.134180658122, 0.252963698105], solution.intercept: 4.58981737676}}
      - {id: call-64, objective: lm.ridge, lambda: 3,
         claims: {solution.beta: [1.11609260129, 0.245745106391, 0.578590691494], solution.intercept: 2.83949725575}}
      - {id: call-66, objective: lars, lambda: 2,
         claims: {solution.beta: [1.70685129021, 0.0, 0.229178384134], solution.intercept: 4.79799484514}}
      - {id: call-67, objective: lars, lambda: 2, standardize: no,
         claims: {solution.beta: [1.97463768116, 0.0, 0.535714285714], solution.intercept: 3.03726708075}}
      - {id: call-68, objective: lars, lambda: 2, intercept: no,
         claims: {solution.beta: [1.722061144, 0.188554480256, 0.690996358647]}}
  - data: {X: [[1, 10, 3, 2], [2, 14, -1, 2], [4, 11, 2, 2], [5, 19, 0, 2], [7, 17, 4, 2], [8, 25, 1, 2], [3, 12, 5, 2]], y: [7, 6, 12, 13, 20, 19, 11]}
    problems:
      - {id: call-3, objective: sklearn-ridge, lambda: 3, intercept: no,
         claims: {solution.beta: [1.51191543175, 0.253353261849, 0.779934054105, 0.281374710341]}}
      - {id: call-4, objective: sklearn-ridge, lambda: 3,
         claims: {solution.beta: [1.64275908655, 0.146901965484, 0.666856423778, 0.0], solution.intercept: 1.93083217118}}
      - {id: call-6, objective: sklearn-lasso, lambda: 3,
         claims: {solution.beta: [1.49275362319, 0.0, 0.0, 0.0], solution.intercept: 6.17391304348}}
      - {id: call-7, objective: sklearn-lasso, lambda: 0.5, intercept: no,
         claims: {solution.beta: [1.58843493678, 0.261857401659, 0.788913215654, 0.0]}}
      - {id: call-56, objective: glmnet, lambda: 0.5, mix: 0.5,
         claims: {solution.beta: [1.82827336221, 0.0, 0.459102918672, 0.0], solution.intercept: 3.81776546747}}
      - {id: call-58, objective: glmnet, lambda: 0.5, mix: 0.5, weights: [1, 2, 3, 10],
         claims: {solution.beta: [1.97425852459, 0.0, 0.494770430957, 0.0], solution.intercept: 3.12077974699}}
      - {id: call-70, objective: lars, lambda: 2,
         claims: {solution.beta: [1.70685129021, 0.0, 0.229178384134, 0.0], solution.intercept: 4.79799484514}}
      - {id: call-71, objective: lars, lambda: 2, intercept: no,
         claims: {solution.beta: [1.94305919967, 0.0, 0.450584846327, 1.29346668137]}}
      - {id: call-72, objective: lars, lambda: 2, standardize: no, intercept: no,
         claims: {solution.beta: [1.65578145056, 0.240193177784, 0.817432428742, 0.0]}}
