"""Runs the chosen cases (all by default), and writes the table of every case measured so far."""

import argparse
import importlib
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from harness import CASES, CORES, ROOT, Row, Skipped
from rates import share_of_rate

RESULTS = Path(os.environ.get("NNC_BENCH_RESULTS", ROOT / "build/bench"))
COLUMNS = ["Feature", "Shape", "nnc", "Peer", "Peer's time", "Ratio", "At `-O2`", "Rate", "Threads", "MB", "Check"]


def duration(seconds: float) -> str:
    for unit, size in [("s", 1.0), ("ms", 1e-3)]:
        if seconds >= size:
            return f"{float(f'{seconds / size:.3g}'):,g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def ratio(peer: float, own: float | None) -> str:
    return "" if own is None else f"{peer / own:.{1 if peer < 10 * own else 0}f}x"


def cells(row: Row) -> list[str]:
    own = row.ours
    times = [duration(own.seconds), row.peer, duration(row.peer_seconds)]
    ratios = [ratio(row.peer_seconds, own.seconds), ratio(row.peer_seconds, own.plain_seconds)]
    threads = f"{own.threads} : {row.peer_threads}"
    return [row.feature, row.shape, *times, *ratios, share_of_rate(row), threads, f"{own.peak_mb:.0f}", row.agreement]


def line(values: list[str]) -> str:
    return "| " + " | ".join(values) + " |"


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{CORES} cores of {model[1] if model else 'an unnamed processor'}"


def table() -> str:
    lines = ["# Benchmark results"]
    saved: dict[str, Any] = {
        name: json.loads(path.read_text()) for name in CASES if (path := RESULTS / f"{name}.json").exists()
    }
    machines = " and ".join(sorted({result["hardware"] for result in saved.values()}))
    lines += ["", f"Written by `./run bench` on {machines}. [Performance](performance.md) gives the method."]
    area = ""
    for name, result in saved.items():
        if not name.startswith(f"{area}."):
            area = name.partition(".")[0]
            lines += ["", f"## {area.replace('_', ' ').capitalize()}", "", line(COLUMNS), line(["---"] * len(COLUMNS))]
        lines += map(line, result["rows"])
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="an area such as svm, or one case such as svm.tratz")
    parser.add_argument("--list", action="store_true", help="name the cases and stop")
    parser.add_argument("--table-only", action="store_true", help="run nothing")
    options = parser.parse_args()
    areas = sorted(path.stem for path in (ROOT / "benchmarks/peers").glob("*.py"))
    wanted = {name.partition(".")[0] for name in options.cases}
    for area in areas:
        if not wanted or area in wanted:
            importlib.import_module(f"peers.{area}")
    if unknown := set(options.cases) - set(CASES) - set(areas):
        sys.exit(f"no such case: {', '.join(sorted(unknown))} (see --list)")
    chosen = [name for name in CASES if not options.cases or {name, name.partition(".")[0]} & set(options.cases)]
    if options.list:
        print(*chosen, sep="\n")
        return

    RESULTS.mkdir(parents=True, exist_ok=True)
    for name in [] if options.table_only else chosen:
        rows = []
        try:
            for row in CASES[name]():
                rows.append(cells(row))
                print(line(rows[-1]), flush=True)
        except Skipped as reason:
            print(f"{name} skipped: {reason}")
        else:
            (RESULTS / f"{name}.json").write_text(json.dumps({"hardware": hardware(), "rows": rows}))
    if not options.cases:
        (RESULTS / "benchmarks.md").write_text(table())
        print(f"Wrote {RESULTS / 'benchmarks.md'}")


if __name__ == "__main__":
    main()
