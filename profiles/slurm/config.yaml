# snakemake --profile profiles/slurm        See docs/clusters.md.
executor: slurm
jobs: 50
local-cores: 2
latency-wait: 60
keep-going: true

# Add slurm_account and slurm_partition here if your cluster has no defaults. Times are in minutes.
default-resources:
  mem_mb: 2000
  runtime: 20

set-threads:
  query_local: 4

set-resources:
  # Enough for a model of about 8 billion parameters. A job that runs out of time keeps its replies.
  query_local:
    gpu: 1
    mem_mb: 32000
    runtime: 240
  read_replies:
    mem_mb: 8000
  collect_trials:
    mem_mb: 4000
  write_report:
    mem_mb: 4000
