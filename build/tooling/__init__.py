"""What the scripts in build/ share. Standard library only."""
