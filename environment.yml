# conda env create -f environment.yml
name: spatialrep
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint constraints.txt
      # Remove [local] on an Intel Mac or before macOS 14, where its torch cannot be had.
      - --editable .[local]
