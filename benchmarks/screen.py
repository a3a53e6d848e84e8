"""Move the mouse, and watch the pixels of a virtual screen.

Reading Xvfb's frame buffer costs far less than Chromium's screencast, which takes a third of a
two-core machine and drops pictures. The mouse goes straight to Chromium's DevTools socket on
loopback, because Playwright waits for each move to be handled, which a hand does not.
"""

import itertools
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import websocket

WIDTH, HEIGHT = 1400, 960  # room for a browser window round a 1280 × 720 page
EVERY = 2  # pixels between those that are watched
LOOK_SECONDS = 0.003
SAME_PICTURE_SECONDS = 0.008  # changes closer than this are one picture, caught half drawn
MOUSE_HERTZ = 125  # an ordinary USB mouse

NOTE_INPUT_TIMES = """() => {
    for (const type of ["keydown", "pointermove", "change", "click"]) {
        addEventListener(type, (event) => {
            window.lastInput = (performance.timeOrigin + event.timeStamp) / 1000;
        }, true);
    }
}"""


MARK_CORNER = """() => document.body.insertAdjacentHTML("beforeend",
    '<div style="position:fixed; top:0; left:0; padding:2px; background:#f0f; z-index:99999">')"""


@contextmanager
def virtual_display():
    """Gives the display's pixels, as an array that follows the screen."""
    if shutil.which("Xvfb") is None:
        raise SystemExit("The browser benchmarks need Linux and Xvfb (Debian's package xvfb).")
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-fbdir", folder]
        command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
            try:
                os.environ["DISPLAY"] = f":{display.stdout.readline().strip()}"
                file = Path(folder, "Xvfb_screen0")
                header = file.stat().st_size - 4 * WIDTH * HEIGHT
                yield np.asarray(np.memmap(file, np.uint32, "r", header, (HEIGHT, WIDTH)))
            finally:
                display.terminate()


class Screen:
    def __init__(self, page, port, display):
        self.page, self.frames, self.ids = page, [], itertools.count()
        target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
        address = f"ws://127.0.0.1:{port}/devtools/page/{target['targetId']}"
        self.socket = websocket.create_connection(address, suppress_origin=True)
        page.evaluate(NOTE_INPUT_TIMES)
        page.evaluate(MARK_CORNER)
        page.wait_for_timeout(500)
        top, left = np.argwhere(display & 0xFFFFFF == 0xFF00FF)[0]
        self.pixels = display[top : top + 720 : EVERY, left : left + 1280 : EVERY]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))

    @contextmanager
    def filming(self):
        self.frames, done = [(time.time(), self.pixels.copy())], threading.Event()

        def watch():
            while not done.wait(LOOK_SECONDS):
                if (self.pixels != self.frames[-1][1]).any():
                    self.frames.append((time.time(), self.pixels.copy()))

        camera = threading.Thread(target=watch)
        camera.start()
        try:
            yield
        finally:
            done.set()
            camera.join()

    def changes(self, box):
        """The times at which the pixels inside `box` changed."""
        rows, columns = (
            slice(int(box[start]) // EVERY + 1, int(box[start] + box[size]) // EVERY)
            for start, size in (("y", "height"), ("x", "width"))
        )
        times = [
            when
            for (_, old), (when, new) in itertools.pairwise(self.frames)
            if (new[rows, columns] != old[rows, columns]).any()
        ]
        later = itertools.pairwise([*times, np.inf])
        return [when for when, after in later if after - when > SAME_PICTURE_SECONDS]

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
