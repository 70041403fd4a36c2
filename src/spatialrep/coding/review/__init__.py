"""Let a reader check the coder's work, and correct it."""
