"""Results that were not asked for here: files of replies, published maps and people's."""
