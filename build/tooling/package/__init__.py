"""What build/package makes, and how."""
