"""The `reverse` estimator: information about the tree, from predicting each word's prosody."""
