"""The installed Firefox and WebKit, driven through the two W3C protocols that they speak.

Playwright drives only its own builds of them, and Selenium needs a program that Debian lacks.
"""

import http.client
import json
import os
import socket
import subprocess
import time
from contextlib import closing, contextmanager

import websocket

PATIENCE = 60  # seconds
WIDTH, HEIGHT = 1280, 900
ENTER, ARROW_RIGHT = "\ue007", "\ue014"
# With no proxy and no names, Firefox cannot call its makers.
FIREFOX_SETTINGS = 'user_pref("network.proxy.type", 0); user_pref("network.dns.disabled", true);'


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Browser:
    """A mouse and a keyboard. Each kind adds `visit(url)`, `evaluate(script)` and `act(input)`."""

    def wait_for(self, script):
        return wait_for(lambda: self.evaluate(script), script)

    def drag(self, *places):
        """Press at the first place and let go at the last. One place makes a click."""
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act({"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]})

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": strokes})


class Firefox(Browser):
    """WebDriver BiDi."""

    def __init__(self, connection):
        self.connection = connection
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]  # a new one has focus
        viewport = {"width": WIDTH, "height": HEIGHT}
        self.ask("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def ask(self, method, **params):
        self.connection.send(json.dumps({"id": 0, "method": method, "params": params}))
        answer = json.loads(self.connection.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, script):
        expression = f"(async () => JSON.stringify(await ({script}) ?? null))()"
        target = {"context": self.tab}
        answer = self.ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def act(self, source):
        self.ask("input.performActions", context=self.tab, actions=[source])


class WebKit(Browser):
    """Classic WebDriver."""

    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self.ask("", capabilities={})["sessionId"]
        self.ask("/window/rect", width=WIDTH, height=HEIGHT)

    def ask(self, path, method="POST", **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request(method, self.session + path, json.dumps(body))
            response = connection.getresponse()
            answer = json.load(response)["value"]
        assert response.status == http.HTTPStatus.OK, answer
        return answer

    def visit(self, url):
        self.ask("/url", url=url)

    def evaluate(self, script):
        return self.ask("/execute/sync", script=f"return ({script})", args=[])

    def act(self, source):
        self.ask("/actions", actions=[source])

    def close(self):
        self.ask("", method="DELETE")


@contextmanager
def running(command, home, stdout=None, **variables):
    """A program that keeps its files in `home`."""
    environment = os.environ | {"HOME": str(home)} | variables
    with subprocess.Popen(command, env=environment, stdout=stdout, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(program, home):
    (home / "user.js").write_text(FIREFOX_SETTINGS, encoding="utf-8")
    command = [program, "--headless", "--profile", home, "--remote-debugging-port=0"]
    with running(command, home):
        file = home / "WebDriverBiDiServer.json"
        address = json.loads(wait_for(lambda: file.exists() and file.read_bytes(), "Firefox"))
        url = "ws://{ws_host}:{ws_port}/session".format(**address)
        options = {"suppress_origin": True, "http_no_proxy": ["*"]}
        with closing(websocket.create_connection(url, PATIENCE, **options)) as connection:
            yield Firefox(connection)


@contextmanager
def webkit(driver, xvfb, home):
    # WebKit has no headless mode. Xvfb takes a free display and prints its number.
    command = [xvfb, "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with running(command, home, stdout=subprocess.PIPE) as screen:
        display = ":" + screen.stdout.readline().strip()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        with running([driver, f"--port={port}"], home, DISPLAY=display):
            wait_for(lambda: is_listening(port), "WebKit")
            with closing(WebKit(port)) as browser:
                yield browser


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
