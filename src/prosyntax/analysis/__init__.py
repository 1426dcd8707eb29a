"""From per-sentence surprisals to tables. Each table is a function of the results folder alone."""
