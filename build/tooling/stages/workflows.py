"""GitHub's workflows, which only GitHub can run."""

import os

from ..host import ROOT, run
from ..install import conda
from ..runner import Stage


def _lint() -> None:
    prefix = conda.environment("actionlint", {"actionlint": "1.7"})
    program = prefix / ("Library/bin/actionlint.exe" if os.name == "nt" else "bin/actionlint")
    run(program, *sorted(ROOT.glob(".github/workflows/*.yml")))


STAGES = [Stage("actionlint", "lints on GitHub's workflows", _lint)]
