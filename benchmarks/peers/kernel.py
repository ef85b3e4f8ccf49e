"""The pair kernel against scikit-learn's KernelRidge on the same kernel, built in NumPy, and at ten times the rows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from harness import Array, Ours, Row, agree, case, ours, timed
from problems import Problem, planted, tratz
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from sklearn.decomposition import PCA
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import f1_score, log_loss
from sklearn.preprocessing import normalize

# PairKernel's defaults. A side has a sharpness and a learned share.
SIDES, RIDGE, BALANCE = [(1.0, 0.4), (1.4, 0.3)], 0.1, 0.15
HELD_OUT = 3000


def place(vectors: Array, training_words: Array) -> Array:
    """Every word on the weighted principal axes, and a row of zeros for a word with no vector."""
    unit = normalize(vectors)
    seen = unit[training_words[training_words < len(unit)]]
    pca = PCA(min(256, len(seen) - 1, seen.shape[1]), random_state=0).fit(seen)
    for power in np.linspace(0, 0.5, 11).tolist():
        spread = pca.explained_variance_ ** (1 + 2 * power)
        if spread.sum() ** 2 <= 50 * (spread**2).sum():
            break
    placed = normalize(pca.transform(unit) * pca.explained_variance_**power)
    return np.vstack([placed, np.zeros_like(placed[0])])


def learned(placed: Array, words: Array, rows: Array, targets: Array) -> Array:
    counts = np.zeros((len(words), targets.shape[1]), placed.dtype)
    np.add.at(counts, rows, targets)
    total = counts.sum(axis=1, keepdims=True)
    x = placed[words] - np.average(placed[words], axis=0, weights=np.sqrt(total[:, 0]))
    weighted = (x * np.sqrt(total)).T
    normal = weighted @ x + 12 * np.eye(x.shape[1], dtype=x.dtype)
    left, values, _ = np.linalg.svd(np.linalg.solve(normal, weighted @ (counts / total)), full_matrices=False)
    kept = min(48, int((values**2 > 1e-5 * values[0] ** 2).sum()))
    seen = placed @ (left * values**0.35)[:, :kept]
    seen *= 2 / np.sqrt((seen[words] ** 2).sum(axis=1).mean())
    return np.asarray(seen / np.sqrt(1 + (seen**2).sum(axis=1, keepdims=True)))


class Peer:
    """KernelRidge in the vectors' own precision, on a kernel gathered from tables of distinct words."""

    def __init__(self, problem: Problem, rows: int) -> None:
        pairs = problem.pairs[:rows]
        self.classes, labels = np.unique(problem.labels[:rows], return_inverse=True)
        targets = np.eye(len(self.classes), dtype=problem.vectors.dtype)[labels]
        distinct = [np.unique(side, return_inverse=True) for side in pairs.T]
        placed = place(problem.vectors, np.concatenate([words for words, _ in distinct]))
        self.sides = []
        for (sharpness, share), (words, of_row) in zip(SIDES, distinct, strict=True):
            points = np.hstack([(1 - share) ** 0.5 * placed, share**0.5 * learned(placed, words, of_row, targets)])
            self.sides.append((points, sharpness * points[words], of_row, sharpness))
        self.shares = targets.mean(axis=0)
        self.ridge = KernelRidge(alpha=RIDGE, kernel="precomputed").fit(self.kernel(pairs), targets - self.shares)

    def kernel(self, pairs: Array) -> Array:
        factors = []
        for side, (points, training_words, of_row, sharpness) in zip(pairs.T, self.sides, strict=True):
            words, rows = np.unique(side, return_inverse=True)
            factors.append(np.exp(points[words] @ training_words.T - sharpness).take(of_row, 1).take(rows, 0))
        return np.asarray(np.multiply(factors[0], factors[1], out=factors[0]))

    def predict(self, pairs: Array) -> Array:
        scores = (self.ridge.predict(self.kernel(pairs)) + self.shares) / self.shares**BALANCE
        return np.asarray(self.classes[scores.argmax(axis=1)])


def run(name: str, problem: Problem, rows: int, landmarks: int = 0) -> Ours:
    return ours(name, problem.arrays, rows=rows, landmarks=landmarks)


def f1(problem: Problem, rows: int, predicted: Array) -> float:
    return 100 * float(f1_score(problem.labels[rows:], predicted.ravel().astype(int), average="weighted"))


def equal_f1(problem: Problem, rows: int, own: Ours, theirs: Array) -> str:
    agree("share of labels", float((own.answers["labels"][0] != theirs).mean()), 0.1)
    ours_f1, their_f1 = f1(problem, rows, own.answers["labels"]), f1(problem, rows, theirs)
    agree("F1", abs(ours_f1 - their_f1), 1)
    return f"held-out F1 {ours_f1:.1f} and {their_f1:.1f}"


@case
def fine_random() -> Iterator[Row]:
    rows = len(tratz("fine", "reference").labels)
    problem = tratz("fine", "reference", ("train", "val"))
    fit_seconds, peer = timed(partial(Peer, problem, rows))
    batch_seconds, theirs = timed(partial(peer.predict, problem.pairs[rows:]))
    for feature, name, seconds in [("fit", "kernel_fit", fit_seconds), ("predict", "kernel_predict", batch_seconds)]:
        own = run(name, problem, rows)
        shape = problem.name if feature == "fit" else f"{len(theirs)} compounds"
        yield Row(f"Pair kernel {feature}", shape, own, "KernelRidge", seconds, equal_f1(problem, rows, own, theirs))

    one = replace(problem, pairs=problem.pairs[: rows + 1], labels=problem.labels[: rows + 1])
    seconds, label = timed(partial(peer.predict, one.pairs[rows:]))
    own = run("kernel_predict", one, rows)
    same = agree("label", float(own.answers["labels"][0, 0] != label[0]), 0)
    yield Row("Pair kernel predict", "1 compound", own, "KernelRidge", seconds, same)

    own = run("kernel_search", problem, rows)
    trials = int(own.answers["trials"][0, 0])
    found = f"validation F1 {f1(problem, rows, own.answers['labels']):.1f}"
    yield Row(
        "Pair kernel search", problem.name, own, f"KernelRidge's fit x {trials} trials", trials * fit_seconds, found
    )


@case
def shapes() -> Iterator[Row]:
    total = 7000 + HELD_OUT
    usual = planted("7,000 rows, `double`", total)
    for problem in [
        planted("200 rows", 200 + HELD_OUT),
        *(planted(f"7,000 rows, {dimension:,} dimensions", total, dimension) for dimension in (50, 768, 4096)),
        *(planted(f"7,000 rows, {classes} classes", total, classes=classes) for classes in (2, 200)),
        planted("7,000 rows, every word distinct", total, words=2 * total),
        replace(usual, vectors=usual.vectors.astype(np.float64)),
    ]:
        rows = len(problem.labels) - HELD_OUT
        seconds, peer = timed(partial(Peer, problem, rows))
        own = run("kernel_fit_double" if problem.vectors.dtype == np.float64 else "kernel_fit", problem, rows)
        check = equal_f1(problem, rows, own, peer.predict(problem.pairs[rows:]))
        yield Row("Pair kernel fit", problem.name, own, "KernelRidge", seconds, check)


def pair_effect(rows: int, words: int) -> Problem:
    """Distinct pairs of Zipf-like words, `words` a side, whose 35 labels depend mostly on products of their traits."""
    random = np.random.default_rng(11)
    alone, together = random.normal(size=(2, 12, 35)), random.normal(size=(6, 6, 35))
    traits = random.normal(size=(2 * words, 300))
    share = 1 / (np.arange(words) + 50)
    drawn = random.choice(words, (3 * (rows + HELD_OUT), 2), p=share / share.sum())
    pairs = drawn[np.sort(np.unique(drawn, axis=0, return_index=True)[1])][: rows + HELD_OUT]
    pairs[:, 1] += words
    modifiers, heads = traits[:, :12][pairs.T]
    scores = modifiers @ alone[0] + heads @ alone[1] + random.normal(size=(len(pairs), 35))
    scores += np.einsum("ni,nj,ijk->nk", modifiers[:, :6], heads[:, :6], together, optimize=True)
    vectors = (traits / np.sqrt(np.arange(300) + 8)).astype(np.float32)
    return Problem(f"{rows:,} rows, {2 * words:,} words", vectors, pairs, scores.argmax(axis=1))


@case
def ten_times() -> Iterator[Row]:
    """KernelRidge would need 78 GB here, so the yardstick is ten times our own exact fit on a tenth of the rows."""
    small, large = pair_effect(14_000, 3000), pair_effect(140_000, 9000)
    base = run("kernel_fit", small, 14_000)
    before = f1(small, 14_000, base.answers["labels"])
    for feature, landmarks in [("Pair kernel fit", 0), ("Pair kernel fit, 2,000 landmarks", 2000)]:
        own = run("kernel_fit", large, 140_000, landmarks)
        after = f1(large, 140_000, own.answers["labels"])
        agree("loss of F1", before - after, 0)
        check = f"held-out F1 {after:.1f}, from {before:.1f}"
        yield Row(feature, large.name, own, f"10 x the exact fit on {small.name}", 10 * base.seconds, check)


@case
def calibration() -> Iterator[Row]:
    random = np.random.default_rng(3)
    scores = random.normal(size=(5000, 35))
    labels = (2 * scores + random.gumbel(size=scores.shape)).argmax(axis=1)

    def peer() -> float:
        def loss(slope: float) -> float:
            return float(-np.log(softmax(slope * scores, axis=1)[np.arange(len(labels)), labels]).mean())

        return float(log_loss(labels, softmax(minimize_scalar(loss, bounds=(0, 20)).x * scores, axis=1)))

    seconds, theirs = timed(peer)
    own = ours("kernel_calibrate", {"scores": scores, "labels": labels})
    check = agree("log loss", abs(own.answers["loss"][0, 0] - theirs), 1e-4)
    yield Row(
        "Temperature scaling and log loss", "5,000 rows, 35 classes", own, "SciPy and scikit-learn", seconds, check
    )
