"""The training set: sentences with their times and trees, in folds."""
