"""The fastest that this machine multiplies matrices and reads memory."""

from functools import cache

import numpy as np
from harness import Row, agree, ours, timed


@cache
def square_product() -> Row:
    square = np.random.default_rng(0).standard_normal((4096, 4096), np.float32)
    own = ours("machine_product", {"square": square})
    seconds, result = timed(lambda: square @ square)
    check = agree("cells", np.abs(own.answers["row"] - result[0]).max(), 1e-3)
    return Row("Matrix product", "4,096 x 4,096, float", own, "NumPy", seconds, check, flops=2 * 4096**3)


def product_rate() -> float:
    row = square_product()
    return row.flops / min(row.ours.seconds, row.peer_seconds)


@cache
def memory_rate() -> float:
    cells = np.ones((100_000, 2_500), np.float32)
    return cells.nbytes / timed(lambda: cells @ cells[0])[0]


def share_of_rate(row: Row) -> str:
    """How near a row that states its work comes to the machine's rate for such work."""
    if not row.flops and not row.traffic:
        return ""
    work, rate, unit = (row.flops, product_rate(), "GFLOP") if row.flops else (row.traffic, memory_rate(), "GB")
    return f"{work / row.ours.seconds / rate:.0%} of {rate / 1e9:.0f} {unit}/s"
