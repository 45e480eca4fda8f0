"""Workload W over WebSockets, as browsers play it."""

import subprocess
from dataclasses import replace

import worlds
from programs import Figures, InvalidRun, serving
from scenarios import SEATS, WEB_LINK, Bench, percent_within, watch

SESSIONS = 100


def certify(bench: Bench) -> list[object]:
    """Makes a certificate, and returns the flags that serve it."""
    chain, key = bench.folder / "tls.pem", bench.folder / "tls.key"
    made = subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
         "-nodes", "-subj", "/CN=bench", "-keyout", key, "-out", chain],
        capture_output=True, text=True)
    if made.returncode != 0:
        raise InvalidRun(f"openssl made no certificate: {made.stderr}")
    return ["--web-cert", chain, "--web-key", key]


def workload_w(bench: Bench, scheme: str) -> Figures:
    """The game's own cipher is on over both `ws` and `wss`, as it is for the page."""
    flags = certify(bench) if scheme == "wss" else []
    with serving(bench.programs, worlds.YARD, bench.folder / "w.db", *WEB_LINK, *flags) as server:
        web = replace(server, address=server.web, driver=("web-load", scheme))
        run = watch(web, bench, SESSIONS, SEATS)
        memory = server.mib("VmHWM")
    if run["sent_datagrams_total"] > 0:
        raise InvalidRun("some players did not use a WebSocket")
    return {
        "cpu": run["cpu"],
        "payload": run["payload_bytes_per_player_per_second"],
        "memory": memory,
        "ticks_in_time": percent_within(run, "tick_duration_seconds", "0.0167"),
        "delivered": 100 * run["snapshots"] / run["snapshots_due"],
    }
