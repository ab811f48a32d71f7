"""The Unity package as a git branch, in a repository of its own."""

import subprocess
from pathlib import Path

from ..host import FailedError, run
from .archives import Files

# Git on Windows would otherwise change line ends, in models too.
_AS_THEY_ARE = {".gitattributes": b"* -text\n"}


def write(repository: Path, branch: str, files: Files) -> None:
    """Makes `branch` one commit of `files`. An import passes by any filter or hook of the user's,
    such as Git LFS, whose pointers Unity would take for the libraries."""
    git = ("git", f"--git-dir={repository}")
    run(*git, "init", "--quiet", "--bare")
    stream = [f"commit refs/heads/{branch}\ncommitter RigForge <> now\n".encode()]
    stream.append(_data(f"Package {branch}\n".encode()))
    for name, content in sorted({**files, **_AS_THEY_ARE}.items()):
        stream += [f"M 100644 inline {name}\n".encode(), _data(content)]
    command = [*git, "fast-import", "--quiet", "--force", "--date-format=now"]
    if subprocess.run(command, input=b"".join(stream), check=False).returncode != 0:
        raise FailedError(f"git could not write the branch {branch} into {repository}")
    run(*git, "symbolic-ref", "HEAD", f"refs/heads/{branch}")


def _data(content: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(content), content)
