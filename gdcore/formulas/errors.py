"""What the formula reader refuses, and how it points at the place."""

import unicodedata

MAX_LENGTH = 1000  # characters
MAX_VARIABLES = 30
MAX_DEPTH = 20  # brackets, functions, signs and powers inside one another
MAX_HEIGHT = 45  # levels of the tree: a bracket can add a sum and a product
MAX_TOWER = 3  # exponents on exponents
MAX_EXPONENT = 1000
MAX_DIGITS = 1000  # in any exact number that the algebra could meet
MAX_WORK = 5000  # symbols in the gradient, before it is tidied


class FormulaError(ValueError):
    """A short `message` about the character at `position` (from 0) of `text`."""

    def __init__(self, message: str, position: int, text: str = "") -> None:
        super().__init__(message, position, text)
        self.message, self.position, self.text = message, position, text

    def __str__(self) -> str:
        if not self.text.strip():
            return self.message
        start, end = max(0, self.position - 40), self.position + 30
        before = "…" * (start > 0) + self.text[start : self.position]
        after = self.text[self.position : end] + "…" * (end < len(self.text))
        line = "".join(char if char.isprintable() else " " for char in before + after)
        indent = sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in before)
        return f"{self.message}\n  {line}\n  {' ' * indent}^"
