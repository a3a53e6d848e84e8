"""Checks for the lessons' exercises. The exercises themselves are in `topics`, a file a lesson."""

from gdcore.exercises.checking import check, yours_or_ours
from gdcore.exercises.feedback import Feedback

__all__ = ["Feedback", "check", "yours_or_ours"]
