channels: [conda-forge]
dependencies:
  - python=3.11
  - montreal-forced-aligner=3.3.9
  - kalpy=0.9 # MFA sets no upper limit, and new releases have often broken it
  - num2words>=0.5.13
  - pyarrow-core>=17
  - libparquet
  - pydantic>=2.11
  - regex>=2024.4
  - soxr-python>=0.5
  - sqlite>=3.45 # the solver may otherwise pick one too old for Python
