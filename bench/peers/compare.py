"""Times dodeca and its peers, interleaved on one core.

A worker prints the names of its subjects on one line, each as `library;curve;operation`. Then, for
each name that it reads, it prints the nanoseconds of a few calls. Tabs separate names and times.
Only one worker runs at a time. No product of pairings is 1, since a library may then skip work.
"""

import argparse
import json
import os
import platform
import re
import statistics
import subprocess
import sys
import textwrap
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import targets
from chart import draw
from rich.console import Console
from rich.progress import track
from rich.table import Table

ROOT = Path(__file__).parents[2]
VECTORS = ROOT / "tests" / "vectors"
YARDSTICK = "gnark-crypto;alt_bn128;pairing"
"""Its least time is G."""
SLOW_SECONDS = 0.1
"""A subject that takes longer to answer runs in every tenth round."""
MCL_BITS = {"bls12_381": 384, "alt_bn128": 256, "bn256": 256, "bn254n": 256, "bn462": 512}
"""The build of mcl for each curve."""


def mcl_arguments(curve: str) -> list[str]:
    data = json.loads((VECTORS / f"{curve}.json").read_text(encoding="utf-8"))
    x, y, x_im, x_re, y_im, y_re = (
        int(number, 16) for number in textwrap.wrap(data["g1"] + data["g2"], len(data["g1"]) // 2)
    )
    tower = [data["u"], str(data["b"]), str(data["xi_real_imaginary"][0])]
    return [curve, *tower, f"1 {x} {y}", f"1 {x_re} {x_im} {y_re} {y_im}"]


def ask(worker: subprocess.Popen[str], request: str | None) -> list[str]:
    assert worker.stdin and worker.stdout
    if request:
        print(request, file=worker.stdin, flush=True)
    line: str = worker.stdout.readline().strip()
    if not line:
        raise SystemExit(f"the worker {worker.args!r} stopped")
    return line.split("\t")


def cpu_name() -> str:
    text = Path("/proc/cpuinfo").read_text(encoding="utf-8")
    fields = dict(re.findall(r"^(.+?)\t*: (.+)$", text, re.MULTILINE))
    if "cpu family" not in fields:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def measure(commands: list[list[str]], rounds: int, only: str) -> dict[str, list[int]]:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # The workers inherit it.
    times: dict[str, list[int]] = defaultdict(list)
    with ExitStack() as stack:
        subjects: dict[str, subprocess.Popen[str]] = {}
        for command in commands:
            worker = stack.enter_context(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            )
            subjects |= dict.fromkeys(ask(worker, None), worker)
        subjects = {
            name: it for name, it in subjects.items() if name == YARDSTICK or re.search(only, name)
        }
        slow = set()
        for number in track(range(rounds), "Timing", auto_refresh=False, transient=True):
            for name, worker in subjects.items():
                if name in slow and number % 10:
                    continue
                start = time.monotonic()
                times[name] += map(int, ask(worker, name))
                if number == 0 and time.monotonic() - start > SLOW_SECONDS:
                    slow.add(name)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path, help="the directory that build.sh filled")
    parser.add_argument("--backends", type=Path, default=ROOT / "build/generated/backends.json")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--only", default="", help="a pattern for `library;curve;operation`")
    parser.add_argument("--json", type=Path)
    parser.add_argument("--chart", type=Path)
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")

    ours = [sys.executable, str(Path(__file__).with_name("worker.py")), str(args.backends)]
    commands = [ours + list(map(str, os.sched_getaffinity(0))), [str(args.peers / "go-worker")]]
    commands.append([str(args.peers / "rust-worker")])
    commands += [[str(ROOT / f"build/bench/dodeca-{name}")] for name in ("contracts", "groth16")]
    for curve, bits in MCL_BITS.items():
        commands.append([str(args.peers / f"mcl-worker-{bits}"), *mcl_arguments(curve)])
    times = measure(commands, args.rounds, args.only)

    g = min(times[YARDSTICK])
    table = Table("curve", "operation", "library", title=f"G = {g / 1000:.1f} µs", box=None)
    for heading in ("median µs", "min µs", "min / G", "target: wide / narrow"):
        table.add_column(heading, justify="right")
    results = []
    for name in sorted(times, key=lambda name: (name.split(";")[1:], min(times[name]))):
        library, curve, operation = name.split(";")
        median, least = statistics.median(times[name]), min(times[name])
        figures = f"{median / 1e3:.1f}", f"{least / 1e3:.1f}", f"{least / g:#.3g}"
        table.add_row(curve, operation, library, *figures, targets.shown(library, curve, operation))
        subject = {"curve": curve, "operation": operation, "library": library}
        nanoseconds = {"median": median, "min": least}
        results.append({**subject, "nanoseconds": nanoseconds, "over_g": least / g})
    Console(width=130).print(table)
    report = {
        "format": "dodeca-peers",
        "version": 1,
        "cpu": cpu_name(),
        "rounds": args.rounds,
        "results": results,
    }
    if args.json:
        args.json.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    if args.chart:
        draw(report, json.loads(args.backends.read_text(encoding="utf-8")), args.chart)


if __name__ == "__main__":
    main()
