"""The same lab, written as well as we can for each other Jupyter library."""
