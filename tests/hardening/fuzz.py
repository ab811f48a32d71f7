"""Plays seeded cases of the targets, each in a process of its own. See docs/hardening.md."""

import argparse
import gc
import itertools
import json
import os
import resource
import signal
import sys
import tempfile
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from . import targets
from .caller import Caller

# An ordinary case takes under a second and 100 MB.
MOST_CPU_S = 15
MOST_BYTES = 3 << 30
# Threads that wait for work would spend the time of the run.
os.environ["RAYON_NUM_THREADS"] = "1"


@dataclass
class Tally:
    cases: int = 0
    accepted: int = 0
    calls: int = 0
    cpu_s: float = 0
    succeeded: set = field(default_factory=set)
    findings: list = field(default_factory=list)

    def __str__(self):
        return (
            f"{self.cases} cases, {self.accepted} accepted, {self.calls} calls, "
            f"{int(self.cpu_s)} CPU-seconds, {len(self.findings)} findings"
        )


def _in_child(target, seed, folder):
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_S, MOST_CPU_S + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    # A deadlock uses no CPU.
    signal.alarm(20 * MOST_CPU_S)
    os.dup2(os.open(folder / "said.txt", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    # Collecting would copy every page of the parent.
    gc.disable()
    caller = Caller(Random(seed), 0)
    try:
        accepted = target(caller, folder)
        result = [accepted, caller.calls, sorted(caller.succeeded)]
        (folder / "result.json").write_text(json.dumps(result))
        os._exit(0)
    except BaseException:
        os.write(2, traceback.format_exc(-3).encode())
    os._exit(1)


def play(target, seed, folder, tally):
    """Returns what went wrong, if anything did."""
    targets.baked()
    child = os.fork()
    if child == 0:
        _in_child(target, seed, folder)
    _, status, used = os.wait4(child, 0)
    tally.cases += 1
    tally.cpu_s += used.ru_utime + used.ru_stime
    if status == 0:
        accepted, calls, succeeded = json.loads((folder / "result.json").read_bytes())
        tally.accepted += accepted
        tally.calls += calls
        tally.succeeded |= set(succeeded)
        return None
    ending = signal.strsignal(os.WTERMSIG(status)) if os.WIFSIGNALED(status) else ""
    said = (folder / "said.txt").read_text(errors="replace")
    tally.findings.append(f"{target.__name__} case {seed}: {ending}\n{said}")
    return tally.findings[-1]


def run(target, seeds, cpu_s=float("inf")):
    tally = Tally()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            if finding := play(target, seed, Path(folder), tally):
                print(finding, flush=True)
        if tally.cpu_s >= cpu_s:
            break
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET", help=", ".join(targets.TARGETS))
    parser.add_argument("--seconds", type=float, default=600, help="of CPU, for each target")
    parser.add_argument("--first", type=int, default=0, help="the seed to start from")
    parser.add_argument("--keep", type=Path, help="play only the first, with its files kept here")
    options, findings = parser.parse_args(), 0
    for name in options.names or targets.TARGETS:
        target, tally = targets.TARGETS[name], Tally()
        if options.keep:
            options.keep.mkdir(parents=True)
            print(play(target, options.first, options.keep, tally) or "")
        else:
            tally = run(target, itertools.count(options.first), options.seconds)
        print(f"== {name}: {tally}", flush=True)
        findings += len(tally.findings)
    return int(findings > 0)


if __name__ == "__main__":
    sys.exit(main())
