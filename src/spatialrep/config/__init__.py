"""The study, its models and its conditions, validated once before any job starts."""
