"""The study's plots: each function takes a tidy table and returns a matplotlib Figure."""
