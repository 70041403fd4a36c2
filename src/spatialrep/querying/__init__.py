"""Ask models, and keep every reply."""
