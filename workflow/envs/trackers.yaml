# For `pitch_tracker: praat` or `world`. They are apart since Praat is under the GPL, and WORLD has no wheels.
channels: [conda-forge]
dependencies:
  - python=3.13
  - numpy=2.4
  - pyworld=0.3.5
  - setuptools<81 # pyworld imports its pkg_resources
  - pip
  - pip:
      - praat-parselmouth==0.4.7
      - pyarrow==27.*
      - pydantic==2.*
      - scipy==1.17.*
      - soundfile==0.14.*
      - soxr==1.*
