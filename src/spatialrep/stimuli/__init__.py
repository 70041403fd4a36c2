"""What a model is shown: prompts and scenes."""
