"""The default estimator: a small network that reads a tree's stack and the words around it."""
