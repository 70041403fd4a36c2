"""The experiment's words: grid, trial, group, map, rating scale and errors."""
