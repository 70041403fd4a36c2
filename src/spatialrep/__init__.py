"""How language models use spatial words on a 2D grid, compared with people."""
