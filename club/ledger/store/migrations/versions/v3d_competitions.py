"""Gives each session a competition, which is none for those that there are."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "3c"


def upgrade() -> None:
    op.add_column("session", sa.Column("competition", sa.String, nullable=False, server_default=""))
