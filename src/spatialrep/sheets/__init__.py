"""The tables that users bring and take away: CSV, TSV, JSON Lines, Parquet and xlsx."""
