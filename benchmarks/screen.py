"""Move the mouse and film the screen, over Chromium's DevTools socket on loopback.

Playwright waits for each move to be handled, which a hand does not, so this goes round it.
"""

import base64
import io
import itertools
import json
import threading
import time
from contextlib import contextmanager

import websocket
from PIL import Image

MOUSE_HERTZ = 125  # an ordinary USB mouse

SHRINK = 2  # filming at full size takes more of the processor than the lab does

NOTE_INPUT_TIMES = """() => {
    for (const type of ["keydown", "pointermove", "change", "click"]) {
        addEventListener(type, (event) => {
            window.lastInput = (performance.timeOrigin + event.timeStamp) / 1000;
        }, true);
    }
}"""


class Screen:
    def __init__(self, page, port):
        self.page, self.frames, self.ids = page, [], itertools.count()
        target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
        address = f"ws://127.0.0.1:{port}/devtools/page/{target['targetId']}"
        self.socket = websocket.create_connection(
            address, suppress_origin=True, skip_utf8_validation=True
        )
        threading.Thread(target=self._listen, daemon=True).start()
        page.evaluate(NOTE_INPUT_TIMES)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))

    def _listen(self):
        try:
            while text := self.socket.recv():
                message = json.loads(text)
                if message.get("method") == "Page.screencastFrame":
                    frame = message["params"]
                    self.send("Page.screencastFrameAck", sessionId=frame["sessionId"])
                    self.frames.append((frame["metadata"]["timestamp"], frame["data"]))
        except (websocket.WebSocketException, OSError):
            return  # the page was closed

    @contextmanager
    def filming(self):
        self.frames = []
        self.send("Page.startScreencast", format="jpeg", quality=80, maxWidth=1280 // SHRINK)
        time.sleep(0.2)
        yield
        self.send("Page.stopScreencast")

    def changes(self, box):
        """The times at which the pixels inside `box` changed."""
        # JPEG codes 16 × 16 blocks, so keep to whole blocks inside the box.
        box = {side: length / SHRINK for side, length in box.items()}
        corner = [-(-int(box[side]) // 16) * 16 + 2 for side in "xy"]
        far = [int(box[a] + box[b]) // 16 * 16 - 2 for a, b in (("x", "width"), ("y", "height"))]
        seen = [
            (when, Image.open(io.BytesIO(base64.b64decode(data))).crop(corner + far).tobytes())
            for when, data in sorted(self.frames)
        ]
        return [when for (_, old), (when, new) in itertools.pairwise(seen) if new != old]

    def mouse(self, kind, x, y):
        buttons = int(kind != "mouseReleased")
        self.send(
            "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=buttons,
            clickCount=1,
        )  # fmt: skip

    def drag(self, grab, place, box, seconds=2.0, first=None, wait=0.5):
        """Hold at `grab` and follow `place(t)`. Gives pictures a second, and ms to the last one."""
        self.page.mouse.move(*grab)
        with self.filming():
            if first:
                first()
            self.mouse("mousePressed", *grab)
            started = time.time()
            for tick in range(round(seconds * MOUSE_HERTZ) + 1):
                time.sleep(max(0, started + tick / MOUSE_HERTZ - time.time()))
                self.mouse("mouseMoved", *(at := place(tick / MOUSE_HERTZ)))
            self.mouse("mouseReleased", *at)
            released = time.time()
            time.sleep(wait)
        changes = self.changes(box)
        during = [when for when in changes if started <= when <= released]
        return len(during) / (released - started), 1000 * max(0, changes[-1] - released)

    def delay(self, act, box, wait=0.5):
        """Milliseconds from the input that `act` makes to the finished picture."""
        with self.filming():
            act()
            time.sleep(wait)
        return 1000 * (self.changes(box)[-1] - self.page.evaluate("lastInput"))


def to_and_fro(t):
    """From 0 up to 1 and back, once for every 2 of `t`."""
    return 1 - abs(t % 2 - 1)
