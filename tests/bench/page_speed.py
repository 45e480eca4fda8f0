"""The page on the demo: how soon a newcomer walks, and how much script a frame then takes."""

import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

from harness.page import DESKTOP, Page
from harness.waiting import until
from harness.worlds import DEMO
from programs import SERVER_CORE, Figures, InvalidRun, expect_line, started
from scenarios import WARM_SECONDS, WEB_LINK, Bench
from springberry import UNIT, Client, token_for

ROUND_TRIP_MS, BYTES_A_SECOND = 50, 10_000_000 // 8
# The emulation delays only requests. It misses two TCP handshakes, and the WebSocket's upgrade,
# key exchange and join.
UNDELAYED_TRIPS = 5
NEWCOMER = "Newcomer"
STEP = UNIT // 10
LEAST_FRAMES = 20
COUNT_FRAMES = "window.drawn = 0; (function count() { drawn++; requestAnimationFrame(count); })()"


class Friend:
    """A player who is there already, and notes when the server shows the newcomer walking."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.steps: list[float] = []
        self.leaving = Event()

    def watch(self) -> None:
        last = None
        while not self.leaving.is_set():
            self.client.step()
            for entity in self.client.world.entities.values():
                if entity.kind != "player" or entity.name != NEWCOMER:
                    continue
                last = last or entity.position
                if abs(entity.position.x - last.x) >= STEP:
                    last = entity.position
                    self.steps.append(time.monotonic())


@contextmanager
def demo_with_a_friend(bench: Bench) -> Iterator[tuple[str, Friend]]:
    """Yields the link too."""
    with started(
        SERVER_CORE, bench.programs / "springberry", "serve", "--world", DEMO,
        "--db", bench.folder / "demo.db", "--listen", "127.0.0.1:0", *WEB_LINK,
        "--log-level", "warning",
    ) as server:
        invite = expect_line(server, "invite: ").split()[-1]
        link = expect_line(server, "link: ").split()[-1]
        token = token_for(bench.folder / "identity", "party", "Friend")
        with Client(invite, "party", "Friend", token) as client, ThreadPoolExecutor() as pool:
            friend = Friend(client)
            watching = pool.submit(friend.watch)
            try:
                until(lambda: client.world.ready, "the friend has joined")
                yield link, friend
            finally:
                friend.leaving.set()
                watching.result()


def arrive(page: Page, link: str, friend: Friend) -> Figures:
    page.call("Network.emulateNetworkConditions", offline=False, latency=ROUND_TRIP_MS,
              downloadThroughput=BYTES_A_SECOND, uploadThroughput=BYTES_A_SECOND)
    began = time.monotonic()
    page.call("Page.navigate", url=link)
    page.ask_to_join(NEWCOMER)
    page.sees("#place")
    with page.holding("d"):
        until(lambda: friend.steps, "the newcomer walks")
    asked = page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd")
    if asked < ROUND_TRIP_MS:
        raise InvalidRun(f"the page came in {asked:.0f} ms, so the link was not slowed")
    fetched = sum(event["params"]["encodedDataLength"] for event in page.events
                  if event["method"] == "Network.loadingFinished")
    emulated = friend.steps[0] - began
    return {"emulated": emulated, "walking": emulated + UNDELAYED_TRIPS * ROUND_TRIP_MS / 1000,
            "fetched": fetched / 1000}


def pace(page: Page, seconds: int) -> None:
    for second in range(seconds):
        with page.holding("ad"[second % 2]):
            time.sleep(1)


def counters(page: Page) -> Figures:
    metrics = page.call("Performance.getMetrics")["metrics"]
    return {each["name"]: each["value"] for each in metrics} | {"drawn": page.evaluate("drawn")}


def frame_cost(page: Page, friend: Friend, seconds: int) -> Figures:
    # The thread's CPU time leaves out its waits for the software that stands in for a GPU.
    page.call("Performance.enable", timeDomain="threadTicks")
    page.evaluate(COUNT_FRAMES)
    pace(page, WARM_SECONDS)
    before, steps_before = counters(page), len(friend.steps)
    pace(page, seconds)
    spent = {name: value - before[name] for name, value in counters(page).items()}
    frames, steps = spent["drawn"], len(friend.steps) - steps_before
    if frames < LEAST_FRAMES or steps < 5 * seconds:
        raise InvalidRun(f"the page drew {frames:.0f} frames and walked {steps} steps")
    return {"script": 1000 * spent["ScriptDuration"] / frames,
            "thread": 1000 * spent["TaskDuration"] / frames,
            "frame_rate": frames / spent["Timestamp"]}


def page_speed(bench: Bench) -> Figures:
    chromium = shutil.which("chromium")
    if not chromium:
        raise InvalidRun("chromium is not installed")
    if not (bench.programs.parent / "share/springberry/web/index.html").exists():
        raise InvalidRun("the build left the page out")
    try:
        with closing(Page(chromium, bench.folder / "profile", DESKTOP, phone=False)) as page, \
                demo_with_a_friend(bench) as (link, friend):
            time.sleep(WARM_SECONDS)  # The browser's own start is not the page's.
            figures = arrive(page, link, friend) | frame_cost(page, friend, bench.seconds)
            if faults := page.faults():
                raise InvalidRun(f"the page complained: {faults[0]}")
            return figures
    except AssertionError as error:  # How the harness gives up waiting.
        raise InvalidRun(str(error)) from error
