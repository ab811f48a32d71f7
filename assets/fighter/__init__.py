"""Builds the embedded fighter, whose motion is known exactly: `python -m assets.fighter`."""
