"""club opens no connection, and leaves no file outside its own folder. strace sees native code too."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.dealing import ROOT
from tests.depth import depth

pytest.importorskip("onnxruntime")

NO_NETWORK = ["unshare", "--map-root-user", "--net"]
STRACE = [
    "strace",
    "--follow-forks",
    "--seccomp-bpf",
    "--quiet=all",
    "--decode-fds=path",
    "--trace=%network,/open|mkdir",
]
PORT = "8113"  # free, in a network of its own


def can_watch():
    return (
        shutil.which("unshare") and not subprocess.run([*NO_NETWORK, *STRACE, "true"], capture_output=True).returncode
    )


def test_no_command_or_picture_reaches_out_or_leaves_a_file(tmp_path):
    if not can_watch():
        pytest.skip("being offline was not tested: it needs strace, and Linux with user namespaces")
    user, work, trace = tmp_path / "user", tmp_path / "work", tmp_path / "trace"
    user.mkdir()
    work.mkdir()
    # Nothing is inherited: onnxruntime also keeps quiet where it finds the variables of a CI.
    env = dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(user))
    env |= {"PYTHONPATH": str(ROOT), "CLUB_HOST": "127.0.0.1", "CLUB_PORT": PORT, "PATH": "/usr/bin:/bin"}
    env["CLUB_TEST_DEEP"] = depth("", "1")
    command = [*NO_NETWORK, *STRACE, "-o", trace, sys.executable, "-m", "tests.offline.everything"]
    ran = subprocess.run(command, env=env, cwd=work, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr

    calls = trace.read_text()
    reached = set(re.findall(r'(?:connect|send\w*)\(.*sin6?_port=htons\((\d+)\).*?"(.*?)"', calls))
    assert reached == {(PORT, "127.0.0.1")}  # the test's own phone
    assert [path.name for path in user.iterdir()] == ["club"]
    made = set(re.findall(r"O_CREAT.* = \d+<(.*?)>", calls) + re.findall(r'mkdir\w*\(.*"(/.*)".* = 0', calls))
    assert str(user / "club/club.db") in made
    assert [path for path in made if not (path.startswith((str(tmp_path), "/dev/")) or "__pycache__" in path)] == []


@pytest.mark.parametrize("module", ["club.photo.indices", "tools.photo"])
def test_telemetry_is_off_before_onnxruntime_loads(module, monkeypatch):
    """This runs on every system, since it ends as the import begins."""
    program = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'onnxruntime'"
        " and sys.exit(os.environ['ORT_DISABLE_TELEMETRY']))\n"
        f"import {module}, onnxruntime"
    )
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT).stderr == "1\n"
