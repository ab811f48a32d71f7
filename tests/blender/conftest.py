"""These tests run inside Blender: `build/test blender` installs it and builds the Rust side."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

import pytest

# Before bpy is imported, so that no test reads or changes the user's own Blender settings.
_USER_FOLDER = tempfile.TemporaryDirectory()
os.environ["BLENDER_USER_RESOURCES"] = _USER_FOLDER.name
sys.path.insert(0, str(Path(__file__).parents[2] / "blender_exporter"))
_STATUS = pytest.StashKey()


def pytest_configure(config):
    # Blender's other modules, such as bmesh, exist only after this.
    importlib.import_module("bpy")
    config.addinivalue_line("markers", "slow: runs under build/test --full")
    config.addinivalue_line("filterwarnings", "ignore::DeprecationWarning:io_scene_fbx")


def pytest_sessionfinish(session, exitstatus):
    session.config.stash[_STATUS] = int(exitstatus)


def pytest_terminal_summary(terminalreporter):
    import bpy

    for report in terminalreporter.stats.get("passed", []):
        for name, value in report.user_properties:
            terminalreporter.line(f"Blender {bpy.app.version_string}: {name}: {value}")


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config):
    """bpy 4.2 crashes while Python shuts down if any script has defined a property."""
    _USER_FOLDER.cleanup()
    sys.stdout.flush()
    os._exit(config.stash.get(_STATUS, 1))


@pytest.fixture(scope="session")
def extension():
    import rigforge

    rigforge.register()
    yield
    rigforge.unregister()


@pytest.fixture(autouse=True)
def empty_scene(extension):
    import bpy

    bpy.ops.wm.read_homefile(use_empty=True)


@pytest.fixture
def assets():
    folder = Path(__file__).parents[3] / "shared/assets"
    if not folder.is_dir():
        pytest.skip("../shared/assets is missing")
    return folder
