"""Importing this imports club, and the libraries that it loads late, so that a forked child need not."""

import gc
import pkgutil
from importlib import import_module

_PACKAGES = ("club.cli", "club.formats", "club.ledger", "club.evening", "club.views", "club.web", "club.tui")
_LOADED_LATE = (
    *("anyio._backends._asyncio", "filelock", "jinja2", "sqlalchemy.dialects.sqlite", "textual._xterm_parser"),
    *("uvicorn.lifespan.off", "uvicorn.protocols.http.h11_impl", "wakepy", "xlsxwriter"),
)

gc.disable()  # all of it stays
for _package in _PACKAGES:
    for _module in pkgutil.walk_packages(import_module(_package).__path__, f"{_package}."):
        if not _module.name.endswith("migrations.env"):  # which only Alembic can run
            import_module(_module.name)
for _name in _LOADED_LATE:
    import_module(_name)
gc.enable()
