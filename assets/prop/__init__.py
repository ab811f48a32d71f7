"""The demo's swinging prop. README.md says how to make its files."""
