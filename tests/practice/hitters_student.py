"""A student of the labs on shrinkage and components, who works in pandas and scikit-learn."""

import numpy as np
import pandas as pd
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    PredefinedSplit,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline

import islr6
from islr6.r import Stream

MSE = "neg_mean_squared_error"


class Student:
    """At a seed, they use the set-up's rows and folds. At "own", they draw their own."""

    def __init__(self, seed, checker, **recipe):
        players = islr6.load("Hitters").dropna()
        self.y = players.pop("Salary")
        # The set-up's order of columns, in which each dummy stands where its factor did.
        dummies = [pd.get_dummies(players[[c]], drop_first=True, dtype=float) for c in players]
        self.X = pd.concat(dummies, axis=1).astype(float)
        if seed == "own":
            parts = train_test_split(self.X, self.y, random_state=4)
            self.folds, self.all_folds = (KFold(k, shuffle=True, random_state=0) for k in (5, 7))
            mine = {"y_train": parts[2], "y_test": parts[3]}
            self.check = checker(folds=self.folds, all_folds=self.all_folds, **mine)
        else:
            rows = Stream(seed).split(263, 131)
            parts = [whole.iloc[part] for whole in (self.X, self.y) for part in rows]
            self.folds = PredefinedSplit(Stream(seed).folds(131, **recipe))
            self.all_folds = PredefinedSplit(Stream(seed + 1).folds(263, **recipe))
            self.check = checker(SPLIT_SEED=seed, CV_SEED=seed, ALL_ROWS_CV_SEED=seed + 1)
        self.X_train, self.X_test, self.y_train, self.y_test = parts
        self.n, self.mean = len(self.y_train), self.y_train.mean()
        self.centred = (self.y_train - self.mean).to_numpy()

    def scaled(self, rows, on=None, ddof=0):
        on = self.X_train if on is None else on
        return ((rows - on.mean()) / on.std(ddof=ddof)).to_numpy()

    def cv_mse(self, *steps, X, y, cv, scoring=MSE):
        return -cross_val_score(make_pipeline(*steps), X, y, cv=cv, scoring=scoring).mean()

    def tuned(self, *steps, **grid):
        """The value that a search chooses, and its test MSE."""
        search = GridSearchCV(make_pipeline(*steps), grid, cv=self.folds, scoring=MSE)
        search.fit(self.X_train.to_numpy(), self.y_train)
        misses = self.y_test - search.predict(self.X_test.to_numpy()).ravel()
        return *search.best_params_.values(), np.mean(misses**2)

    def is_right(self, part, **answers):
        verdict = self.check(part, **answers)
        assert verdict.status == "right", verdict

    def is_told(self, words, part, **answers):
        verdict = self.check(part, **answers)
        assert verdict.status != "right" and words in str(verdict), verdict
