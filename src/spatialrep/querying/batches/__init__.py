"""Requests and replies in OpenAI's batch format, for services that answer a whole file at once."""
