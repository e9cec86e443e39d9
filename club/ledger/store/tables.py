"""The schema. `entry`, `club_entry` and `rule_set` only grow, and all water, money and names derive from them."""

from sqlmodel import Field, Index, SQLModel


class PlayerRow(SQLModel, table=True):
    """A player, or the kitty."""

    __tablename__ = "player"

    id: int = Field(primary_key=True)
    name: str
    retired: bool = False
    merged_into: int | None = Field(default=None, foreign_key="player.id")


class SessionRow(SQLModel, table=True):
    """The state after a session's last entry, so that adding to it never reads the others."""

    __tablename__ = "session"

    number: int = Field(primary_key=True)
    uuid: str = Field(unique=True)
    title: str = ""
    day: str = ""
    competition: str = ""
    terms: str = ""  # JSON: those in force, then those of undone deals
    last_deal: int = 0
    entries: int = 0
    hash: str
    # These move no water, so they are in the club's chain and leave the seal alone:
    origin: str  # its first title and written date, by which a sheet without an id is recognised
    seats: str = "[]"  # JSON: player ids
    bench: str = "[]"  # the same
    next_out: int = 0
    rotates: bool = False
    ended: bool = Field(default=False, index=True)


class SessionPlayerRow(SQLModel, table=True):
    """The player whom a name in a session's entries stands for, so that renames and merges leave those alone."""

    __tablename__ = "session_player"

    session: int = Field(primary_key=True, foreign_key="session.number")
    name: str = Field(primary_key=True)
    player: int = Field(foreign_key="player.id", index=True)


class RuleSetRow(SQLModel, table=True):
    """A set of rules, which entries name by its digest."""

    __tablename__ = "rule_set"

    digest: str = Field(primary_key=True)
    body: str


class EntryRow(SQLModel, table=True):
    """One entry of a session's chain."""

    __tablename__ = "entry"
    __table_args__ = (
        Index("ix_entry_position", "session", "position", unique=True),
        Index("ix_entry_deal", "session", "deal"),
    )

    id: int | None = Field(default=None, primary_key=True)
    session: int = Field(foreign_key="session.number")
    position: int
    deal: int  # 0 if it is about no one deal
    body: str
    hash: str


class TotalRow(SQLModel, table=True):
    """The sum of one name's water or money in a session."""

    __tablename__ = "total"

    session: int = Field(primary_key=True, foreign_key="session.number")
    name: str = Field(primary_key=True)
    unit: str = Field(primary_key=True)  # "water" or a currency
    amount: int


class BalanceRow(SQLModel, table=True):
    """The sum of one player's money, from sessions and money entries. Positive is owed to them."""

    __tablename__ = "balance"

    player: int = Field(primary_key=True, foreign_key="player.id")
    currency: str = Field(primary_key=True)
    amount: int


class ClubEntryRow(SQLModel, table=True):
    """One entry of the club's chain."""

    __tablename__ = "club_entry"

    id: int | None = Field(default=None, primary_key=True)
    kind: str = Field(index=True)
    body: str
    hash: str


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"

    key: str = Field(primary_key=True)
    value: str
