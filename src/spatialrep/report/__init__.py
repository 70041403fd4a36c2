"""The study for readers: one page, and tables for a manuscript."""
