"""Makes a static library fit to be linked beside another Rust plugin's."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ..host import output_of, run
from ..install import cross


def isolate(built: Path, archive: Path) -> None:
    """Keeps RigForge's one object. The other has arithmetic that every C toolchain brings too."""
    archiver = cross.llvm("llvm-ar")
    with TemporaryDirectory() as scratch:
        run(archiver, "x", built, cwd=Path(scratch))
        [whole_program] = Path(scratch).glob("rigforge_native*.o")
        code = whole_program.rename(Path(scratch, "rigforge_native.o"))
        _prefix_symbols(code)
        archive.unlink(missing_ok=True)
        run(archiver, "rcs", archive, code)


def _prefix_symbols(code: Path) -> None:
    """Rust leaves names such as rust_eh_personality public. No tool renames WebAssembly's symbols,
    so each is overwritten with a name of the same length."""
    content = code.read_bytes()
    listing = output_of(cross.llvm("llvm-nm"), "--extern-only", "--defined-only", "-j", code)
    is_apples = not content.startswith(b"\0asm")
    for symbol in listing.encode().split():
        name = symbol.removeprefix(b"_") if is_apples else symbol
        if not name.startswith(b"rf_"):
            content = content.replace(name, b"rf_" + name[3:])
    code.write_bytes(content)
