"""Where every reply is kept, and the batches that are still out."""
