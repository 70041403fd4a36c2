"""What the workflow and the Python interface share: the plan, and what happens around a job."""
