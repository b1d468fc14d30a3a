# SPDX-License-Identifier: MIT
"""Drives headless Chromium through the DevTools protocol, on a pair of pipes."""

import base64
import contextlib
import json
import os
import subprocess
import tempfile

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--disable-dev-shm-usage", "--remote-debugging-pipe"]
SHIFT = 8


class Browser:
    def __init__(self, process):
        self._process, self._pending, self._session, self.events = process, b"", {}, []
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
        self.events.append(json.loads(message))
        return self.events[-1]

    def send(self, method, **parameters):
        message = {"id": 1, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (reply := self._receive()):
            pass
        assert "result" in reply, reply
        return reply["result"]

    def _seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def open(self, path, width=1360, height=1000):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.set_scheme("light")
        self.events.clear()
        self.send("Page.navigate", url=path.as_uri())
        while not self._seen("Page.loadEventFired"):
            self._receive()

    def set_scheme(self, scheme):
        self.send("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        for _ in range(2):
            self.evaluate("new Promise(requestAnimationFrame)")

    def complaints(self):
        """Exceptions, console messages and breaches of the page's policy."""
        return self._seen("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")

    def requests(self):
        return [seen["request"]["url"] for seen in self._seen("Network.requestWillBeSent")]

    def evaluate(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector, expression):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map(e => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def centres(self, selector):
        boxes = self.each(selector, "e.getBoundingClientRect().toJSON()")
        return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]

    def drag(self, start, end, modifiers=0):
        steps = [("Moved", start), ("Pressed", start), ("Moved", end), ("Released", end)]
        for kind, (x, y) in steps:
            self.send("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, button="left",
                      clickCount=1, modifiers=modifiers)

    def click(self, selector):
        self.evaluate(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
        place = self.centres(selector)[0]
        self.drag(place, place)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])


@contextlib.contextmanager
def chromium():
    flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, subprocess.Popen(
        ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *flags,
         f"--user-data-dir={profile}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
    ) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()
