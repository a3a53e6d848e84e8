"""Getting the course in front of people: the `gdcore` command and lesson 00's set-up check."""

from gdcore.classroom.errors import ClassroomError
from gdcore.classroom.setup_check import check_setup

__all__ = ["ClassroomError", "check_setup"]
