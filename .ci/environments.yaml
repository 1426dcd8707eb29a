# A plan whose jobs need every conda environment of workflow/envs. .ci/run builds those, and runs none of the jobs.
corpora:
  libritts: {format: libritts, subsets: [dev-clean]}
conditions: [pitch]
tracks: {pitch_tracker: praat}
