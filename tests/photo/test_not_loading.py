"""A library that is installed and does not load, as onnxruntime on a Windows without the Visual C++ runtime."""

import os
import subprocess
import sys

import pytest

from tests.dealing import ROOT
from tests.depth import depth
from tests.photo.pictures import path_of
from tests.tui.driving import in_pty
from tests.web.serving import Client, serving, start_night

NO_DLL = "ImportError('DLL load failed while importing it: The specified module could not be found.')"
FAULTS = {
    "onnxruntime": (NO_DLL, "onnxruntime does not load; install Microsoft's latest Visual C++ Redistributable"),
    "PIL": ("ImportError('/secret/libjpeg.so is missing')", "Pillow does not load; install club again"),
    "numpy": ("RuntimeError('/secret/numpy needs a newer processor')", "NumPy does not load; install club again"),
}


@pytest.fixture
def cause(module, tmp_path, monkeypatch, ledger):
    """Breaks a library for new processes. Gives what they must say, and then checks that they logged the error."""
    error, told = FAULTS[module]
    (tmp_path / "broken").mkdir()
    (tmp_path / f"broken/{module}.py").write_text(f"import warnings; warnings.warn('noise'); raise {error}")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path / "broken"), str(ROOT)]))
    start_night(ledger)
    yield told
    assert error.split("'")[1] in (tmp_path / "home/club.log").read_text("utf-8")


@pytest.mark.parametrize("module", FAULTS)
def test_the_command_names_it(cause):
    ran = subprocess.run([sys.executable, "-m", "club", "read", path_of("spread")], capture_output=True, text=True)
    assert ran.returncode == 1 and cause in ran.stderr and "noise" not in ran.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pty")
@pytest.mark.parametrize("module", depth(["onnxruntime"], FAULTS))
def test_the_app_names_it(cause):
    with in_pty(size=(200, 24), fresh=True) as terminal:
        terminal.until("Friday")
        terminal.paste(path_of("spread"))
        assert cause in terminal.until("does not load")


@pytest.mark.parametrize("module", depth(["numpy"], FAULTS))
def test_a_phone_is_told_each_time(cause):
    with serving(fresh=True) as server:
        ann = Client(server.link, "Ann")
        for _ in range(2):
            reply = ann.post("api/photo", content=path_of("spread").read_bytes())
            assert reply.status_code == 503 and cause in reply.json()["error"] and "/secret" not in reply.text
