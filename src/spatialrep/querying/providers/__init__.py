"""Ask a provider through litellm, and check what goes out and what comes back."""
