"""Models of p(structure | inputs), whose held-out surprisal estimates an entropy."""
