"""`gdcore export`: notebooks as web pages that need no Python and no network.

Start at site.py. It is not imported here, or every kernel that records a lab would load it too.
"""
