"""The phone page in Safari's engine: Debian's WebKitGTK under Xvfb, driven by WebDriver."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.tui.driving import PATIENCE
from tests.web.browser import UNHURRIED, Phone

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
# The one button that is shown with this name, once it can be pressed.
FIND = """const [name, within, isPattern] = arguments;
const names = (button) => (button.getAttribute("aria-label") ?? button.innerText).trim();
const found = [...document.querySelectorAll(`${within} button`)].filter((button) =>
  button.getClientRects().length && (isPattern ? new RegExp(name).test(names(button)) : names(button) === name));
const dialog = document.querySelector("dialog[open]");
return found.length === 1 && !found[0].disabled && (!dialog || dialog.contains(found[0])) && found[0];"""
WATCH = """if (!window.faults) {
  window.faults = [];
  addEventListener("error", (error) => faults.push(error.message));
  addEventListener("unhandledrejection", (error) => faults.push(`${error.reason}`));
  addEventListener("securitypolicyviolation", (error) => faults.push(error.violatedDirective));
}"""
PRESS = """for (const name of arguments[0]) {
  [...document.querySelectorAll("footer button")].find((key) => (key.ariaLabel ?? key.innerText) === name).click();
}"""


@contextmanager
def _process(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _until(look, seen=str):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, seen()
        time.sleep(0.02)
    return found


@contextmanager
def webkit():
    """Yields a function that opens a link in a browser of its own, and takes those seats."""
    with ExitStack() as stack:
        screen = stack.enter_context(_process(XVFB, "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE))
        env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}

        def open_phone(link, *seats):
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            stack.enter_context(_process(DRIVER, "--host=127.0.0.1", f"--port={port}", env=env))
            return WebKitPhone(stack, f"http://127.0.0.1:{port}", link, seats)

        yield open_phone


class WebKitPhone(Phone):
    """As much of a `Phone` as the night's test uses."""

    def __init__(self, stack, driver, link, seats):
        self.taps = 0
        self._driver = stack.enter_context(
            httpx.Client(base_url=driver, timeout=PATIENCE, trust_env=False, verify=False)
        )
        _until(self._is_up)
        session = self._driver.post("/session", json={"capabilities": {}}).json()["value"]
        self._driver.base_url = f"{driver}/session/{session['sessionId']}"
        stack.callback(self._driver.delete, str(self._driver.base_url).rstrip("/"))
        self._post("window/rect", width=390, height=750)
        self._post("url", url=link)
        self._run(UNHURRIED + WATCH)
        self.take(seats)

    def _is_up(self):
        with suppress(httpx.TransportError):
            return self._driver.get("/status").is_success

    def _post(self, path, **body):
        response = self._driver.post(path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def _run(self, script, *args):
        return self._post("execute/sync", script=script, args=args)

    def _text(self, within):
        return " ".join(self._run("return document.querySelector(arguments[0])?.innerText ?? ''", within).split())

    @property
    def faults(self):
        return self._run("return faults")

    def tap(self, name, within="body"):
        def clicked():
            found = self._run(FIND, getattr(name, "pattern", name), within, not isinstance(name, str))
            return found and self._driver.post(f"element/{next(iter(found.values()))}/click", json={}).is_success

        _until(clicked, lambda: name)  # a redraw may take the button away between finding and pressing it

    def flush(self, row):
        self.tap(f"{row} is a flush")

    def show_table(self):
        if self._run(FIND, "Table", "header", False):
            self.tap("Table")

    def keys(self, first, *rest):
        self.tap(first, "footer")
        self._run(PRESS, rest)

    def reload(self):
        assert self.faults == []
        self._post("refresh")
        self._run(UNHURRIED + WATCH)

    def write(self, text):
        field = _until(lambda: self._run("return document.querySelector('dialog[open] input')"))
        self._post(f"element/{next(iter(field.values()))}/value", text=text)

    def sees(self, *texts, within="body"):
        _until(lambda: all(text in self._text(within) for text in texts), lambda: self._text("body"))

    def lacks(self, text):
        _until(lambda: text not in self._text("body"))

    def has_laid(self, ranks):
        laid = "return [...document.querySelectorAll('.hand .rank')].map((rank) => rank.innerText).join('')"
        _until(lambda: self._run(laid) == ranks.replace("T", "10"))
