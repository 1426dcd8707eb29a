# snakemake --cores all --profile slurm
# `prosyntax doctor --profile slurm` checks this file against the cluster. docs/cluster.md explains it.
# If the cluster has no GPUs, set `gpus_per_job: 0` in the workflow's configuration.

default-resources:
  # Your account and partitions go here, and nowhere else. Without them, SLURM's defaults apply.
  # slurm_account: my_account
  # slurm_partition: my_cpu_partition
  # gpu_partition: my_gpu_partition # for the jobs with a GPU; likewise gpu_account, gpu_qos and gpu_constraint
  max_hours: 24 # no job asks for more. Training that needs longer stops in time, and continues
  gpu_pays_minutes: 20 # a job asks for a GPU if that should save it so much time; with 0, all that can use one do
  disk_mb: 1000 # SLURM is not told of it; Snakemake would work it out from the inputs, and warn
  mem_mb: 2000
  runtime: 15

executor: slurm
jobs: 200
local-cores: 4 # for the small jobs, which run on the submitting machine
retries: 2 # after a failure, each with twice the memory and time; training continues from its last checkpoint
slurm-requeue: true # lets a job that is out of time go back into the queue
rerun-incomplete: true
keep-going: true
latency-wait: 60
