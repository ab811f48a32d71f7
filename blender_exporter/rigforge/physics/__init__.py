"""Rigid bodies, from the scene to a passport and its FBX. docs/passport.md describes both."""
