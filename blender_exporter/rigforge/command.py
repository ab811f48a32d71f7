"""A button that reports what it did and its notes, or else its error."""

# Blender's base classes have no types.
# mypy: allow-subclassing-any

from pathlib import Path

from bpy.types import Context, Operator

from .messages import ExportError, Message


class Command(Operator):
    def run(self, context: Context) -> tuple[str, list[Message]]:
        """Returns what it did, and its notes."""
        raise NotImplementedError

    def execute(self, context: Context) -> set[str]:
        try:
            done, notes = self.run(context)
        except ExportError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for note in notes:
            self.report({"WARNING"}, str(note))
        self.report({"INFO"}, done)
        return {"FINISHED"}


def wrote(files: list[Path]) -> str:
    return "Wrote " + " and ".join(file.name for file in files)
