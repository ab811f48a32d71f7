"""Runs stages one after another, and sums them up."""

import argparse
import time
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from .host import FailedError, UnavailableError, in_ci

Verdict = Literal["passed", "failed", "skipped"]


@dataclass(frozen=True)
class Stage:
    """One check. It passes by returning, and otherwise raises one of the errors in `host`."""

    name: str
    summary: str
    run: Callable[[], None]
    slow: bool = False  # runs only when named, or with --full


@dataclass(frozen=True)
class _Outcome:
    name: str
    verdict: Verdict
    reason: str
    seconds: float


def main(stages: Sequence[Stage], arguments: Sequence[str]) -> int:
    """The command line of build/test. Returns its exit status."""
    parser = argparse.ArgumentParser(
        prog="build/test",
        description="Runs RigForge's tests and lints, installing the tools that they need.",
        epilog="Tools and builds are kept in RIGFORGE_CACHE (default ~/.cache/rigforge). "
        "With CI=true, a stage that this host cannot run fails instead of being skipped.",
    )
    parser.add_argument("names", nargs="*", metavar="STAGE", help="run only these stages")
    parser.add_argument("--list", action="store_true", help="list the stages and run none")
    parser.add_argument("--full", action="store_true", help="run the slow stages too")
    options = parser.parse_args(arguments)

    known = [stage.name for stage in stages]
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"no stage is called {', '.join(unknown)}. The stages: {', '.join(known)}")
    width = max(map(len, known))
    if options.list:
        for stage in stages:
            print(f"{stage.name:{width}}  {stage.summary}{' (slow)' if stage.slow else ''}")
        return 0

    names = options.names or [stage.name for stage in stages if options.full or not stage.slow]
    outcomes = [_timed(stage) for stage in stages if stage.name in names]
    _sum_up(outcomes, width)
    return int(any(outcome.verdict == "failed" for outcome in outcomes))


def _timed(stage: Stage) -> _Outcome:
    print(f"\n== {stage.name}: {stage.summary}", flush=True)
    start = time.monotonic()
    verdict, reason = _judged(stage)
    return _Outcome(stage.name, verdict, reason, time.monotonic() - start)


def _judged(stage: Stage) -> tuple[Verdict, str]:
    try:
        stage.run()
    except UnavailableError as lack:
        return ("failed", f"{lack}, and CI may skip nothing") if in_ci() else ("skipped", str(lack))
    except FailedError as failure:
        return "failed", str(failure)
    except Exception as surprise:
        # A broken stage must not hide the results of the others.
        traceback.print_exc()
        return "failed", repr(surprise)
    return "passed", ""


def _sum_up(outcomes: Sequence[_Outcome], width: int) -> None:
    print("\n== Summary")
    for each in outcomes:
        print(
            f"{each.name:{width}}  {each.verdict:7} {each.seconds:6.1f} s  {each.reason}".rstrip()
        )
    print(f"{'total':{width}}  {'':7} {sum(each.seconds for each in outcomes):6.1f} s\n")
    count = Counter(each.verdict for each in outcomes)
    skipped = f", {count['skipped']} skipped" if count["skipped"] else ""
    print(f"{count['passed']} passed, {count['failed']} failed{skipped}")
