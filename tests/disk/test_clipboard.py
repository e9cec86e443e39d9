"""With the real pyperclip, and a stand-in for xclip."""

import os
import platform
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux" or "microsoft" in platform.release().lower(), reason="xclip")
COPY = "from club.disk.clipboard import copy_text; raise SystemExit(10 + copy_text('Ann +6\\nสมศักดิ์ -6\\n'))"


@pytest.mark.parametrize(
    ("xclip", "copied"),
    [
        ('if [ "$3" = -o ]; then cat held; else cat > held; fi', True),
        ("cat > lost; exit 1", False),
        ('if [ "$3" = -o ]; then echo older text; else cat > lost; fi', False),
        ("while [ -e xclip ]; do sleep 0.1; done", False),
    ],
    ids=["works", "fails", "keeps the old text", "hangs"],
)
def test_copied_is_true_only_if_it_can_be_pasted(tmp_path, xclip, copied):
    (tmp_path / "xclip").write_text(f"#!/bin/sh\n{xclip}\n")
    (tmp_path / "xclip").chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DISPLAY": "none", "WAYLAND_DISPLAY": ""}
    try:
        assert subprocess.run([sys.executable, "-c", COPY], env=env, timeout=120).returncode == 10 + copied
    finally:
        (tmp_path / "xclip").unlink()  # which ends the one that hangs
