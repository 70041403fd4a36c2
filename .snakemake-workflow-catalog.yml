usage:
  mandatory-flags:
    desc: >-
      None. The workflow imports its own Python package, so first run `conda env create -f
      environment.yml` in a clone, and activate the environment `spatialrep`.
    flags: ""
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
