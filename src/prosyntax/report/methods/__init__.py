"""A paper's methods, written from the provenance records of what was run, and the works that they cite."""
