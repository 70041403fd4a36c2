# For `--sdm conda`. The script beside this file then installs the package.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
