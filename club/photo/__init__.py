"""Cards from a picture. Its modules need the extra `photo`; this file does not, and says whether that is there."""

import os
import warnings
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from engine import Refusal
from engine.wording.messages import msg

# As it loads, onnxruntime would store a device id and start to report to Microsoft. Only this comes early enough.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_LIBRARIES = {"Pillow": "PIL.Image", "NumPy": "numpy", "onnxruntime": "onnxruntime"}


class NoReader(Refusal):
    """The libraries that read pictures are missing, or do not load."""


@cache
def is_installed() -> bool:
    """Whether the extra `photo` is there. It imports nothing."""
    return all(find_spec(name) for name in ("onnxruntime", "PIL"))


def load_libraries(*names: str) -> None:
    """Imports those libraries, or all of them, or says which one fails and what to do."""
    if not is_installed():
        raise NoReader(
            msg('reading photographs needs the extra "photo"; in club\'s folder, run: pip install ".[photo]"')
        )
    for name in names or _LIBRARIES:
        try:
            with warnings.catch_warnings(action="ignore"):  # they would land on the app's screen
                import_module(_LIBRARIES[name])
        except Exception as error:  # not only ImportError: NumPy raises RuntimeError on an old processor
            raise NoReader(_tell_not_loaded(name, error)) from error


def _tell_not_loaded(library: str, error: Exception) -> str:
    """Says what to do about a library. Phones are told too, so the error's text, with its paths, is only logged."""
    if "DLL load failed" in str(error):
        return msg(
            "pictures cannot be read, as {library} does not load; install Microsoft's latest Visual C++ "
            "Redistributable on the laptop, and start club again",
            library=library,
        )
    return msg(
        "pictures cannot be read, as {library} does not load; install club again on the laptop, "
        "where club.log has the details",
        library=library,
    )
