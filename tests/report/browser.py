# SPDX-License-Identifier: MIT
"""Drives headless Chromium through its DevTools protocol, and Firefox through Marionette."""

import base64
import contextlib
import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

CHROMIUM_FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
    "--disable-dev-shm-usage", "--remote-debugging-pipe"]
FIREFOX_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True,
                       "fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}

# Each key's code in WebDriver, and on Windows, which is what Chromium goes by.
KEYS = {"ArrowLeft": ("\ue012", 37), "ArrowRight": ("\ue014", 39), "ArrowDown": ("\ue015", 40),
        "Shift": ("\ue008", 16)}

WHEN_BUILT = """new Promise(function check(done) {
    const isBuilt = !document.body.hasAttribute("aria-busy");
    isBuilt || /could not be shown/.test(document.querySelector("#origin").textContent)
      ? done(isBuilt) : setTimeout(check, 5, done);
})"""


class Browser:
    """What the tests do. A subclass has navigate(), evaluate(), drag(), tap() and press()."""

    def open(self, path, width=1360, height=1000):
        self.resize(width, height)
        self.navigate("about:blank")
        self.navigate(path.as_uri())
        self.await_page()

    def await_page(self):
        assert self.evaluate(WHEN_BUILT), self.texts("#origin")
        self.evaluate("addEventListener('error', e => document.body.dataset.error = e.message)")

    def reload(self):
        self.navigate(None)
        self.await_page()

    def complaints(self):
        return self.each("body[data-error]", "e.dataset.error")

    def each(self, selector, expression):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map(e => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")

    def centres(self, selector):
        return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                for box in self.boxes(selector)]

    def click(self, selector):
        self.evaluate(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
        place = self.centres(selector)[0]
        self.drag(place, place)


class Chromium(Browser):
    SHIFT = 8

    def __init__(self, process):
        self._process, self._pending, self._session, self._events = process, b"", {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")

    def _receive(self):
        while b"\0" not in self._pending:
            chunk = self._process.stdout.read1()
            assert chunk, "Chromium has ended"
            self._pending += chunk
        message, self._pending = self._pending.split(b"\0", 1)
        self._events.append(json.loads(message))
        return self._events[-1]

    def send(self, method, **parameters):
        message = {"id": 1, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (reply := self._receive()):
            pass
        assert "result" in reply, reply
        return reply["result"]

    def _seen(self, *methods):
        return [event["params"] for event in self._events if event.get("method") in methods]

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.set_scheme("light")

    def navigate(self, url):
        self._events.clear()
        self.send("Page.navigate" if url else "Page.reload", **{"url": url} if url else {})
        while not self._seen("Page.loadEventFired"):
            self._receive()

    def set_scheme(self, scheme):
        self.send("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        for _ in range(2):
            self.evaluate("new Promise(requestAnimationFrame)")

    def complaints(self):
        """Exceptions, console messages, breaches of the page's policy, and further requests."""
        return (self._seen("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
                + self._seen("Network.requestWillBeSent")[1:])

    def evaluate(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def hover(self, place):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=place[0], y=place[1])

    def drag(self, start, end, shift=False):
        self.hover(start)
        for kind, (x, y) in ("Pressed", start), ("Moved", end), ("Released", end):
            self.send("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, button="left",
                      buttons=int(kind != "Released"), clickCount=1, modifiers=self.SHIFT * shift)

    def tap(self, place):
        for kind, points in ("Start", [{"x": place[0], "y": place[1]}]), ("End", []):
            self.send("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)

    def press(self, *keys, shift=False):
        for key in keys:
            which = {"windowsVirtualKeyCode": KEYS[key][1]} if key in KEYS else {"text": key}
            for kind in "keyDown", "keyUp":
                self.send("Input.dispatchKeyEvent", type=kind, key=key, **which,
                          modifiers=self.SHIFT * shift)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])


class Firefox(Browser):
    def __init__(self, stream):
        self._stream, self._size = stream, None
        self._receive()
        self.send("NewSession")

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)) != b":":
            assert digit, "Firefox has ended"
            length += digit
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def resize(self, width, height):
        if self._size != (width, height):
            self.send("SetWindowRect", width=width, height=height + 100)
        self._size = width, height

    def navigate(self, url):
        self.send("Navigate" if url else "Refresh", **{"url": url} if url else {})

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return ({expression})", args=[])

    def _act(self, source, steps, shift=False):
        held = {"type": "key", "id": "keyboard",
                "actions": [{"type": "keyDown", "value": KEYS["Shift"][0]}]}
        if shift:
            self.send("PerformActions", actions=[held])
        self.send("PerformActions", actions=[{**source, "actions": steps}])
        self.send("ReleaseActions")

    def _point(self, kind, start, end=None, shift=False):
        def move(x, y):
            return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}

        rest = end and [{"type": "pointerDown", "button": 0}, move(*end),
                        {"type": "pointerUp", "button": 0}]
        self._act({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}},
                  [move(*start), *(rest or [])], shift)

    def hover(self, place):
        self._point("mouse", place)

    def drag(self, start, end, shift=False):
        self._point("mouse", start, end, shift)

    def tap(self, place):
        self._point("touch", place, place)

    def press(self, *keys, shift=False):
        self._act({"type": "key", "id": "keyboard"},
                  [{"type": kind, "value": KEYS.get(key, key)[0]}
                   for key in keys for kind in ("keyDown", "keyUp")], shift)

    def screenshot(self):
        return base64.b64decode(self.send("TakeScreenshot", full=False))


@contextlib.contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def chromium():
    flags = CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, _running(
        ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *flags,
         f"--user-data-dir={profile}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
    ) as process:
        yield Chromium(process)


@contextlib.contextmanager
def firefox():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        port = Path(profile, "MarionetteActivePort")
        Path(profile, "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n'
            for name, value in FIREFOX_PREFERENCES.items()))

        with _running(["firefox-esr", "--headless", "--marionette", "--profile", profile],
                      env={**os.environ, "HOME": profile, "LD_PRELOAD": ""},
                      stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while not (port.exists() and port.read_text()):
                assert process.poll() is None, "Firefox has ended"
                time.sleep(0.05)
            with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
                yield Firefox(connection.makefile("rwb"))
