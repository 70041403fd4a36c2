"""The study's plots: each function takes a tidy table and returns a Figure or a MapGrid.

One that has nothing to show returns None.
"""
