"""A key for each lesson that can be practised: its right values, mistakes and hints."""

# The order of a practice copy: each lab, and the exercises that rest on it.
COURSE = {
    "resampling": [],
    "hitters_subsets": ["ex01_subset_methods", "ex10_test_error"],
    "hitters_shrinkage": [
        "ex02_flexibility",
        "ex03_lasso_budget",
        "ex04_ridge_penalty",
        "ex05_correlated_predictors",
        "ex06_one_coefficient",
        "ex07_bayesian_view",
        "ex08_polynomial_selection",
        "math185_grahtp",
    ],
    "hitters_components": ["ex09_college_applications", "ex11_boston_crime"],
}
