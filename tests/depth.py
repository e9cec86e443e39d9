"""How far the seeded searches go. `make test-deep` takes every one further than `make test` has time for."""

import os

IS_DEEP = bool(os.environ.get("CLUB_TEST_DEEP"))


def depth(quick, deep):
    return deep if IS_DEEP else quick
