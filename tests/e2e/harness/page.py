"""The game's page in Chromium, used as a player would: by real key, mouse and touch events."""

import json
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.browser import Browser
from harness.process import BIN
from harness.waiting import until

BUILT_PAGE = BIN.parent / "share" / "springberry" / "web"
# Small, since the picture is drawn without a GPU.
DESKTOP, PORTRAIT, LANDSCAPE = (640, 500), (360, 640), (640, 360)
NAMED_KEYS = {"Enter": 13, "Escape": 27, "Space": 32, "Tab": 9}

# The middle of the first shown element that has the text, if nothing covers it there.
FIND = """((selector, text) => {
  const found = [...document.querySelectorAll(selector)].find(e => e.checkVisibility(
    {visibilityProperty: true}) && (e.ariaLabel ?? e.textContent).includes(text));
  found?.scrollIntoView({block: "nearest"});
  const box = found?.getBoundingClientRect();
  const at = box && [box.x + box.width / 2, box.y + box.height / 2];
  return at && found.contains(document.elementFromPoint(...at)) ? at : null;
})"""

# The box around the pixels of one colour, and their number, just after the page has drawn a frame.
FIND_COLOR = """color => new Promise(requestAnimationFrame).then(() => {
  const {width, height} = world, pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(world, 0, 0);
  const {data} = pen.getImageData(0, 0, width, height);
  const box = {left: width, right: 0, top: height, bottom: 0, count: 0};
  for (let i = 0; i < width * height; i++) {
    if (color.some((part, at) => Math.abs(data[4 * i + at] - part) > 4)) continue;
    const x = i % width, y = Math.floor(i / width);
    box.left = Math.min(box.left, x), box.right = Math.max(box.right, x + 1);
    box.top = Math.min(box.top, y), box.bottom = y + 1, box.count++;
  }
  return box;
})"""

# Without a GPU the page would draw without a pause, starving the other tests and its own input.
REST_BETWEEN_FRAMES = """{
  const request = requestAnimationFrame, waiting = [];
  window.requestAnimationFrame = callback => {
    if (waiting.push(callback) > 1) return;
    setTimeout(request, 100, now => waiting.splice(0).forEach(each => each(now)));
  };
}"""

Color = tuple[int, int, int]


def _shows(selector: str, text: str) -> str:
    return (f"[...document.querySelectorAll({json.dumps(selector)})].some(e => e.checkVisibility()"
            f" && e.textContent.includes({json.dumps(text)}))")


class Page(Browser):
    def __init__(self, program: str, profile: Path, size: tuple[int, int], phone: bool) -> None:
        super().__init__(program, profile, "--enable-unsafe-swiftshader", "--mute-audio")
        self._phone = phone
        self.open("about:blank")
        self.call("Network.enable")
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=REST_BETWEEN_FRAMES)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=1, mobile=self._phone)

    def visit(self, url: str) -> None:
        """Loads the page afresh, even if it is there already."""
        self.call("Page.navigate", url="about:blank")
        until(lambda: self.evaluate("location.href") == "about:blank", "the old page has gone")
        self.call("Page.navigate", url=url)
        self.sees(".screen h1")

    def reload(self) -> None:
        before = len(self.events)
        self.call("Page.reload")
        self.await_event("Page.frameNavigated", before)  # a question to the old page may be lost

    def box(self, selector: str) -> dict[str, float]:
        found: dict[str, float] = self.evaluate(
            f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        return found

    def find_color(self, color: Color) -> dict[str, int]:
        """The `left`, `right`, `top`, `bottom` and `count` of the world's pixels of a colour."""
        found: dict[str, int] = self.evaluate(f"({FIND_COLOR})({json.dumps(color)})")
        return found

    def sees_color(self, color: Color, least: int = 100) -> dict[str, int]:
        until(lambda: self.find_color(color)["count"] >= least, f"the world shows {color}")
        return self.find_color(color)

    def ask_to_join(self, name: str) -> None:
        self.sees("[name=name]:focus")
        self.enter(name)

    def join(self, url: str, name: str) -> None:
        self.visit(url)
        self.ask_to_join(name)
        self.sees("#place")

    def shows(self, selector: str, text: str = "") -> bool:
        return bool(self.evaluate(_shows(selector, text)))

    def sees(self, selector: str, text: str = "") -> None:
        until(lambda: self.shows(selector, text), f"{selector} shows {text!r}")

    def loses(self, selector: str, text: str = "") -> None:
        until(lambda: not self.shows(selector, text), f"{selector} {text!r} has gone")

    @contextmanager
    def glimpsing(self, selector: str, text: str) -> Iterator[None]:
        """Waits for something that the block causes, and that may be gone before the block ends."""
        self.evaluate(f"""window.glimpsed = false;
            new MutationObserver(() => glimpsed ||= {_shows(selector, text)})
              .observe(document.body, {{childList: true, subtree: true}})""")
        yield
        until(lambda: self.evaluate("glimpsed"), f"{selector} has shown {text!r}")

    def _key(self, kind: str, key: str) -> None:
        self.call("Input.dispatchKeyEvent", type=kind, key=" " if key == "Space" else key,
                  code=key if key in NAMED_KEYS else f"Key{key.upper()}",
                  windowsVirtualKeyCode=NAMED_KEYS.get(key) or ord(key.upper()),
                  text={"Enter": "\r", "Space": " "}.get(key, "") if kind == "keyDown" else "")

    @contextmanager
    def holding(self, *keys: str) -> Iterator[None]:
        for key in keys:
            self._key("keyDown", key)
        yield
        for key in keys:
            self._key("keyUp", key)

    def press(self, *keys: str) -> None:
        for key in keys:
            self._key("keyDown", key)
            self._key("keyUp", key)

    def enter(self, text: str) -> None:
        self.call("Input.insertText", text=text)
        self.press("Enter")

    def touch(self, kind: str, *points: tuple[float, float]) -> None:
        self.call("Input.dispatchTouchEvent", type=f"touch{kind}",
                  touchPoints=[{"x": x, "y": y} for x, y in points])

    def point_at(self, x: float, y: float, button: str = "left") -> None:
        if self._phone:
            self.touch("Start", (x, y))
            self.touch("End")
            return
        with self.mouse_down(x, y, button):
            pass

    @contextmanager
    def mouse_down(self, x: float, y: float, button: str = "left") -> Iterator[None]:
        mouse = {"x": x, "y": y, "button": button, "clickCount": 1}
        self.call("Input.dispatchMouseEvent", type="mousePressed", **mouse)
        yield
        self.call("Input.dispatchMouseEvent", type="mouseReleased", **mouse)

    def click(self, text: str, selector: str = "button") -> None:
        """Or taps, on a phone. First wait for any answer from the server that would move it."""
        self.point_at(*self.find(text, selector))

    def find(self, text: str, selector: str = "button") -> tuple[float, float]:
        script = f"{FIND}({json.dumps(selector)}, {json.dumps(text)})"
        places: list[Any] = []

        def is_at_rest() -> bool:
            """Across a frame, in which the page lays out what it has heard. Some buttons bob."""
            places[:] = self.evaluate(f"""(async () => [
                {script}, (await new Promise(requestAnimationFrame), {script})])()""")
            before, after = places
            return all(places) and abs(after[0] - before[0]) < 1 and abs(after[1] - before[1]) < 8

        until(is_at_rest, f"{selector} {text!r} can be clicked")
        return places[-1][0], places[-1][1]

    def requests(self) -> list[str]:
        return [event["params"].get("request", event["params"])["url"] for event in self.events
                if event["method"] in ("Network.requestWillBeSent", "Network.webSocketCreated")]

    def faults(self) -> list[str]:
        """Exceptions and errors. A software renderer's warnings are not the page's."""
        return [json.dumps(event["params"]) for event in self.complaints()
                if event["params"].get("entry", {}).get("level", "error") == "error"]


def png(*colors: Color) -> bytes:
    """A row of squares, one of each colour."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    row = b"\0" + b"".join(bytes(color) * 8 for color in colors)
    header = struct.pack(">2I5B", 8 * len(colors), 8, 8, 2, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(row * 8)) + chunk(b"IEND", b""))
