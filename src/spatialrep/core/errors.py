"""Errors whose message is all that a user needs: they are shown without a traceback."""


class SpatialrepError(Exception):
    """A problem that the user can put right."""


class InputError(SpatialrepError, ValueError):
    """A configuration or a file that cannot be used as it is."""


class QueryError(SpatialrepError):
    """A model could not be asked. Every reply received so far is in the cache."""
