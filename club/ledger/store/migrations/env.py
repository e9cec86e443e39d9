"""Alembic's entry point. `club.ledger.store.migrate` owns the connection and its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
