"""What only the workflow needs: the plan, the catalogue of outputs, fingerprints and logs."""
