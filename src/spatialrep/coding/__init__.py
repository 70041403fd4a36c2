"""Turn the text of a reply into spatial terms or a rating, with the words that show why."""
