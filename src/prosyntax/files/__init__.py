"""Users' files as they are really saved, and our own tables, paths and hashes."""
