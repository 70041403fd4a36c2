#!/usr/bin/env bash
# Runs in the study's folder, which has to be a clone.
set -euo pipefail
python -m pip install --constraint constraints.txt --editable .
python -m pip install --constraint constraints.txt --editable '.[local]' ||
    echo 'The runner for local models could not be installed, so they can use only cached replies.'
