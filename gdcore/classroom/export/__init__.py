"""`gdcore export`: notebooks as web pages that need no Python and no network."""

from gdcore.classroom.export.site import export

__all__ = ["export"]
