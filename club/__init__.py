"""A terminal ledger for Thirteen Water. The `club` command is public; these modules are private."""

__version__ = "2.0.0"
