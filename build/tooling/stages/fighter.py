"""The embedded fighter."""

from ..install.python import tool
from ..runner import Stage


def _test() -> None:
    tool("pytest", "--quiet", "tests/fighter")


STAGES = [Stage("fighter", "the embedded fighter is fresh, and true to its answers", _test)]
