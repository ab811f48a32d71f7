"""Runs the bundled RigForge, and brings what it finds back into the scene. It decides nothing."""
