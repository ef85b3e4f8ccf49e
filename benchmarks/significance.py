"""Two systems' predictions, and the peers' tests of whether they differ."""

import numpy as np
from harness import Array
from statsmodels.stats.contingency_tables import mcnemar


def noisy_systems(random: np.random.Generator, rows: int, classes: int) -> tuple[Array, Array, Array]:
    """Gold labels, and two systems that mostly agree."""
    gold, wrong = random.integers(classes, size=(2, rows))
    first = np.where(random.random(rows) < 0.7, gold, wrong)
    return gold, first, np.where(random.random(rows) < 0.85, first, np.where(random.random(rows) < 0.7, gold, wrong))


def paired(gold: Array, first: Array, second: Array, exact: bool) -> float:
    a, b = first == gold, second == gold
    table = [[0, np.count_nonzero(a & ~b)], [np.count_nonzero(b & ~a), 0]]
    return float(mcnemar(table, exact=exact, correction=False).pvalue)


def bootstrap(gold: Array, first: Array, second: Array, macro_too: bool = False) -> Array:
    """The interval of the gain in weighted F1, and perhaps that in macro F1.

    All resamples are drawn at once, as multinomial counts of the distinct rows: far quicker than scipy.stats.bootstrap.
    """
    kinds, sizes = np.unique(np.column_stack([gold, first, second]), axis=0, return_counts=True)
    counts = np.random.default_rng(0).multinomial(len(gold), sizes / len(gold), 10_000).astype(np.float32)
    truth, *systems = np.eye(kinds.max() + 1, dtype=np.float32)[kinds.T]
    support = counts @ truth
    f1 = [2 * (counts @ (truth * said)) / np.maximum(support + counts @ said, 1) for said in systems]
    gains = [(support * (f1[1] - f1[0])).sum(axis=1) / len(gold)]
    if macro_too:
        gains.append((f1[1] - f1[0]).mean(axis=1))
    return np.quantile(gains, [0.025, 0.975], axis=1).T
