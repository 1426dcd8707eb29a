"""Running and recording a job, and tracing a number back to its jobs."""
