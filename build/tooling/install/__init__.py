"""Tools that are installed into the cache on first use."""
