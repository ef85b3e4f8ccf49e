"""Runs a Google Benchmark case or a program beside its peers, on the same inputs."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("NNC_BENCH_BINARY", ROOT / "build/bin/nnc-bench"))
PLAIN_BINARY = os.environ.get("NNC_BENCH_PLAIN_BINARY")
CORES = os.cpu_count() or 1

Array = NDArray[Any]
Result = TypeVar("Result")


class Skipped(Exception):
    """A case lacks something that it needs."""


@dataclass
class Ours:
    """One measurement of nnc. The peak is the whole process's, inputs included."""

    seconds: float
    peak_mb: float
    threads: int = CORES
    plain_seconds: float | None = None
    answers: dict[str, Array] = field(default_factory=dict)
    output: str = ""


@dataclass
class Row:
    """One line of the table. `agreement` says how the two answers were found to be the same."""

    feature: str
    shape: str
    ours: Ours
    peer: str
    peer_seconds: float
    agreement: str
    peer_threads: int = CORES
    flops: float = 0  # For a job that is bound by matrix products, their operations in single precision;
    traffic: float = 0  # for one that is bound by memory, the bytes that it must read and write.


Case = Callable[[], Iterator[Row]]
CASES: dict[str, Case] = {}


def case(function: Case) -> Case:
    """Offers a generator of rows to run.py as `module.function`. Keep each to about a minute."""
    CASES[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


def real_data(name: str) -> Path:
    if "NNC_DATA" not in os.environ:
        raise Skipped("NNC_DATA is not set")
    return Path(os.environ["NNC_DATA"]).resolve() / name


def timed(job: Callable[[], Result]) -> tuple[float, Result]:
    """A peer's best time and its result. As in exchange.hpp, a job that takes under 2 s runs at least twice."""
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
        if sum(times) > (2 if len(times) == 1 else 0.5) or len(times) == 1000:
            return min(times), result


def agree(what: str, difference: float, tolerance: float) -> str:
    """Stops the case unless the answers agree, and otherwise words the agreement for a Row."""
    if not difference <= tolerance:
        raise AssertionError(f"{what} differs from the peer's by {difference:.3g}, more than {tolerance:g}")
    return f"{what} within {tolerance:g}" if tolerance else f"same {what}"


def let_blas_rest() -> None:
    """OpenBLAS's threads spin for a moment after their last job, and would take a core from ours."""
    time.sleep(0.15)


def process(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Ours:
    """Times any command as a whole process."""
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        # GNU time, because a child's own count of its memory starts from this process's.
        done = subprocess.run(
            ["time", "-f", "%M", "-o", peak.name, *command],
            env={**os.environ, **(environment or {})},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        return Ours(time.perf_counter() - start, int(peak.read()) / 1024, output=done.stdout)


def program(name: str, *arguments: str | Path) -> Ours:
    """One of our programs, timed as a peer is."""
    let_blas_rest()
    seconds, result = timed(lambda: process([ROOT / "build/bin" / name, *arguments]))
    result.seconds = min(result.seconds, seconds)
    return result


def ours(name: str, arrays: Mapping[str, Array] | None = None, threads: int = CORES, **settings: object) -> Ours:
    """Runs the C++ case `name`, which reads the arrays and settings through exchange.hpp."""
    with tempfile.TemporaryDirectory() as folder:
        for key, array in (arrays or {}).items():
            matrix = np.atleast_2d(array)
            with Path(folder, f"{key}.in").open("wb") as file:
                np.array([*matrix.shape, matrix.itemsize], np.int64).tofile(file)
                np.ascontiguousarray(matrix).tofile(file)
        settings |= {"folder": folder, "threads": threads}
        environment = {f"NNC_BENCH_{key}": str(value) for key, value in settings.items()}

        def run(binary: str | Path) -> Ours:
            options = [f"--benchmark_filter=^{name}/", "--benchmark_format=json", "--benchmark_min_time=0.3"]
            measured = process([binary, *options], environment)
            seconds = json.loads(measured.output)["benchmarks"][0]["best"]
            return Ours(seconds, measured.peak_mb, threads)

        let_blas_rest()
        plain_seconds = run(PLAIN_BINARY).seconds if PLAIN_BINARY else None
        result = run(BINARY)
        result.plain_seconds = plain_seconds
        for path in Path(folder).glob("*.out"):
            shape = np.fromfile(path, np.int64, 2)
            result.answers[path.stem] = np.fromfile(path, np.float64, offset=24).reshape(shape)
        return result
