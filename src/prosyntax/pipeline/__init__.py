"""What the Snakemake rules call: the checked configuration, the plan of jobs, and running one job."""
