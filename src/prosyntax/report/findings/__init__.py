"""What to conclude from the tables, in plain words. The page and the summary both print these."""
