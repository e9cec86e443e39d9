"""Saving a file whole or not at all, so that it survives a power cut."""

import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_TEMPORARY = re.compile(r"\.club-[0-9a-f]{16}(-journal)?")
_A_DAY = 24 * 60 * 60


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Gives an empty temporary file, which takes the place of `target` if the block ends well."""
    # Not made by tempfile: the owner-only permissions that it gives would follow the file.
    temporary = target.parent / f".club-{os.urandom(8).hex()}"
    temporary.touch(exist_ok=False)
    try:
        yield temporary
        _sync(temporary, os.O_RDWR)
        temporary.replace(target)
        _sync_folder(target.parent)
    finally:
        temporary.unlink(missing_ok=True)


def remove_old_temporaries(folder: Path) -> None:
    """Removes the temporary files that killed writers left. One under a day old may still be in use, and stays."""
    for path in folder.iterdir():
        with suppress(OSError):
            if _TEMPORARY.fullmatch(path.name) and time.time() - path.stat().st_mtime > _A_DAY:
                path.unlink()


def make_folder(folder: Path) -> None:
    """Makes a folder and its parents, and syncs the one above each, or a power cut could lose all that is in it."""
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for path in new:
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    try:
        _sync(folder, os.O_RDONLY)
    except OSError as error:
        # Windows cannot open a folder, and some network drives cannot sync one.
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EINVAL, errno.ENOTSUP, errno.EBADF):
            raise


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
            import fcntl

            with suppress(OSError):  # not every drive offers it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
