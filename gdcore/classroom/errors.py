class ClassroomError(Exception):
    """Something the user can put right. The command prints it as a sentence and exits with 1."""
