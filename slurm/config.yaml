# snakemake --cores all --profile slurm
# If the cluster has no GPUs, set `gpus_per_job: 0` in the workflow's configuration.

default-resources:
  # Your account and partition go here, and nowhere else. Without them, SLURM's defaults apply.
  # slurm_account: my_account
  # slurm_partition: my_partition
  mem_mb: 2000
  runtime: 15

executor: slurm
jobs: 200
local-cores: 4 # for the small jobs, which run on the submitting machine
retries: 2 # each with twice the memory and time; training continues from its last checkpoint
rerun-incomplete: true
keep-going: true
latency-wait: 60
