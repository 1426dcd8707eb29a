"""`prosyntax doctor`: what is missing, and what to expect of a run."""
