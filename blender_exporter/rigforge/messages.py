"""Errors and notes, in the form that the rest of RigForge uses. docs/messages.md lists them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    """Two sentences, each without its full stop, under a stable code."""

    code: str
    cause: str
    cure: str

    @property
    def text(self) -> str:
        return f"{self.cause}. {self.cure}."

    def __str__(self) -> str:
        return f"{self.text} [{self.code}]"


class ExportError(Exception):
    """Stops an export. Nothing has been written, and the scene is as it was."""

    def __init__(self, code: str, cause: str, cure: str) -> None:
        self.message = Message(code, cause, cure)
        super().__init__(str(self.message))
