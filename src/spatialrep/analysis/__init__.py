"""Numbers computed from maps, so that every source goes through the same code."""
