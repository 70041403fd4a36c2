"""What replies cost, and the budget that limits it."""
