"""Alembic's revisions. Each reads and writes the stored forms itself, so that later code cannot change what it does."""
