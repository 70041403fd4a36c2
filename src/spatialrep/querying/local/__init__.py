"""Run a Hugging Face model on this machine. Only this package imports torch."""
