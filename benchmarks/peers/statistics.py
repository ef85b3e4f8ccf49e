"""Tests, scores and splits against statsmodels, scikit-learn, NumPy and deepsig."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from harness import CORES, Array, Ours, Row, agree, case, ours, timed
from numpy.typing import ArrayLike
from significance import bootstrap, noisy_systems, paired
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold


def versus(
    feature: str, shape: str, own: Ours, peer: str, job: Callable[[], ArrayLike], within: float = 1e-8, threads: int = 1
) -> Row:
    seconds, result = timed(job)
    difference = float(np.abs(own.answers["result"].ravel() - np.ravel(result)).max())
    return Row(feature, shape, own, peer, seconds, agree("result", difference, within), threads)


@case
def predictions() -> Iterator[Row]:
    random = np.random.default_rng(0)
    for rows, classes in [(200, 2), (3_700, 37), (37_000, 37), (3_700, 200)]:
        gold, first, second = noisy_systems(random, rows, classes)
        run = partial(ours, "stats_predictions", {"gold": gold, "first": first, "second": second})
        shape = f"{rows:,} rows, {classes} classes"
        yield versus(
            "Scores", shape, run(job="score"), "scikit-learn", partial(f1_score, gold, first, average="weighted")
        )
        for name, job in [("McNemar", "mcnemar"), ("McNemar, exact", "exact")]:
            yield versus(name, shape, run(job=job), "statsmodels", partial(paired, gold, first, second, job == "exact"))
        resample = partial(bootstrap, gold, first, second)
        yield versus(
            "Paired bootstrap", shape, run(job="bootstrap"), "NumPy", resample, round(0.08 / rows**0.5, 4), CORES
        )


@case
def stochastic_order() -> Iterator[Row]:
    from deepsig import aso

    random = np.random.default_rng(1)
    for runs in (10, 100):
        x, y = random.normal(0.705, 0.01, runs), random.normal(0.70, 0.02, runs)
        own = ours("stats_order", {"x": x, "y": y})
        # deepsig integrates on a grid and draws other resamples, so the bounds agree only roughly.
        job = partial(aso, x, y, show_progress=False, seed=1)
        rows = [
            versus("Almost Stochastic Order", f"{runs} runs", own, "deepsig", partial(job, num_jobs=n), 0.05, n)
            for n in (1, CORES)
        ]
        yield min(rows, key=lambda row: row.peer_seconds)


@case
def folds() -> Iterator[Row]:
    def split(compounds: Array) -> list[int]:
        """Rows tested, and heads shared with training (none, by GroupKFold's contract)."""
        parts = [(compounds[a], compounds[b]) for a, b in GroupKFold(5).split(compounds, groups=compounds[:, 1])]
        return [sum(len(test) for _, test in parts), 0]

    for rows in (200, 19_000, 190_000):
        pairs = np.random.default_rng(0).integers(rows // 6, size=(rows, 2))
        job = partial(split, np.array([[f"w{m}", f"w{h}"] for m, h in pairs]))
        yield versus(
            "5 lexical folds", f"{rows:,} compounds", ours("stats_folds", {"pairs": pairs}), "scikit-learn", job, 0
        )
