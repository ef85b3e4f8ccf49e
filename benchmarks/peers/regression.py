"""Regressions, their leave-one-out, and the composers on them, against scikit-learn, ikpls and NumPy."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from harness import CORES, Array, Row, agree, case, ours, timed
from ikpls.fast_cross_validation.numpy import PLS as FastCrossValidation
from ikpls.numpy import PLS
from phrases import phrases
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import Ridge, RidgeCV
from threadpoolctl import threadpool_limits

UNSCALED = {"scale_X": False, "scale_Y": False}


def one_adjective(rows: int, dimension: int) -> dict[str, Array]:
    triples = phrases(rows, 1, 3 * rows + 1, dimension).triples
    return {"x": triples["v"], "y": triples["p"]}


def gap(own: Array, peer: Array) -> float:
    return float(np.linalg.norm(own - peer) / np.linalg.norm(peer))


def at_best(job: Callable[[], Array]) -> tuple[float, Array, int]:
    """Small products can be quicker on one thread."""
    runs = []
    for threads in (1, CORES):
        with threadpool_limits(threads):
            runs.append((*timed(job), threads))
    return min(runs, key=lambda run: run[0])


def sklearn_pls(x: Array, y: Array, new: Array, components: int = 50) -> Array:
    return np.asarray(PLSRegression(components, scale=False).fit(x, y).predict(new))


def ikpls(x: Array, y: Array, components: int) -> Array:
    model = PLS(algorithm=2 if len(x) > x.shape[1] else 1, dtype=x.dtype.type, **UNSCALED).fit(x, y, components)
    return np.asarray(model.predict(x[:20], components))


def pls_rows(rows: int, dimension: int, kind: str = "float") -> Iterator[Row]:
    data = one_adjective(rows, dimension)
    x, y = (data[name].astype(np.float32 if kind == "float" else np.float64) for name in "xy")
    components = min(50, dimension // 2)
    own = ours(f"regression_fit<{kind}>", {"x": x, "y": y}, regression="pls", components=components)
    shape = f"{rows:,} x {dimension:,} to {dimension:,}, {components} components, {kind}"
    # At its default tolerance scikit-learn stops short of the components; the tests compare at a tight one.
    peers = [("scikit-learn", partial(sklearn_pls, x, y, x[:20], components), 0.05)]
    if dimension < 1000:
        peers.append(("ikpls", partial(ikpls, x, y, components), 1e-3 if kind == "float" else 1e-7))
    for peer, job, tolerance in peers:
        seconds, predicted, threads = at_best(job)
        check = agree("predictions", gap(own.answers["predicted"], predicted), tolerance)
        yield Row("PLS fit", shape, own, peer, seconds, check, threads)


@case
def pls() -> Iterator[Row]:
    yield from pls_rows(734, 300)
    yield from pls_rows(734, 300, "double")


@case
def pls_shapes() -> Iterator[Row]:
    for rows, dimension in [(200, 300), (7340, 300), (734, 50), (734, 768), (200, 4096)]:
        yield from pls_rows(rows, dimension)


def last_prediction(_: Array, predicted: Array) -> Array:
    return np.asarray(predicted[-1][0])


def pls_leave_one_out_rows(rows: int) -> Iterator[Row]:
    data = one_adjective(rows, 300)
    x, y, sample = data["x"], data["y"], 4 * CORES
    own = ours("regression_leave_one_out", data, regression="pls", components=50)
    shape = f"{rows:,} x 300 to 300, 50 components; the peer's time is scaled up from {sample} folds"

    def refit(i: int) -> Array:
        return sklearn_pls(np.delete(x, i, 0), np.delete(y, i, 0), x[i : i + 1]).ravel()

    with threadpool_limits(1), ThreadPoolExecutor(CORES) as pool:
        seconds, refits = timed(lambda: np.array(list(pool.map(refit, range(sample)))))
    check = agree("predictions", gap(own.answers["predicted"][:sample], refits), 0.05)
    yield Row("PLS leave-one-out", shape, own, "scikit-learn refits", seconds * len(x) / sample, check)

    # All other rows make up one last fold. The first run starts the worker processes.
    folds = np.minimum(np.arange(len(x)), sample - 1)
    model = FastCrossValidation(algorithm=2, dtype=np.float32, **UNSCALED)
    for _ in range(2):
        start = time.perf_counter()
        found = model.cross_validate(x, y, 50, folds, last_prediction, n_jobs=CORES, verbose=0)
        seconds = time.perf_counter() - start
    fast = np.array([found[i] for i in range(sample - 1)])
    check = agree("predictions", gap(own.answers["predicted"][: sample - 1], fast), 1e-3)
    yield Row("PLS leave-one-out", shape, own, "ikpls fast cross-validation", seconds * len(x) / sample, check)


@case
def pls_leave_one_out() -> Iterator[Row]:
    for rows in (734, 7_340):
        yield from pls_leave_one_out_rows(rows)


def ridge_rows(rows: int, dimension: int) -> Iterator[Row]:
    triples = phrases(rows, max(rows // 5, 100), rows + rows // 5 + 1500, dimension).triples
    x, y = np.hstack([triples["u"], triples["v"]]), triples["p"]
    shape = f"{rows:,} x {2 * dimension:,} to {dimension:,}"
    own = ours("regression_fit<float>", {"x": x, "y": y}, regression="gcv")
    penalty = own.answers["penalty"].item()
    seconds, _ = timed(lambda: RidgeCV(penalty * 10 ** (np.arange(-10, 11) / 2), fit_intercept=False).fit(x, y))
    model = Ridge(penalty, fit_intercept=False).fit(x, y)
    check = agree("predictions at our penalty", gap(own.answers["predicted"], model.predict(x[:20])), 1e-4)
    yield Row("Ridge, choosing among 21 penalties", shape, own, "RidgeCV", seconds, check)


@case
def ridge() -> Iterator[Row]:
    for rows, dimension in [(14_000, 300), (200, 300), (14_000, 50), (200, 4096)]:
        yield from ridge_rows(rows, dimension)


def solve_ridge(x: Array, y: Array) -> list[Array]:
    """The factors of the weights at a penalty of 1, from the smaller Gram matrix."""
    if len(x) < x.shape[1]:
        return [x.T, np.linalg.solve(x @ x.T + np.eye(len(x), dtype=x.dtype), y)]
    return [np.linalg.solve(x.T @ x + np.eye(x.shape[1], dtype=x.dtype), x.T @ y)]


def dots(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", a, b)[:, None])


def best_weights(terms: list[Array], p: Array) -> Array:
    return np.linalg.solve([[np.vdot(s, t) for s in terms] for t in terms], [np.vdot(t, p) for t in terms])


FIXED: dict[str, Callable[[Array, Array], Array]] = {
    "additive": lambda u, v: u / np.sqrt(dots(u, u)) + v / np.sqrt(dots(v, v)),
    "multiplicative": np.multiply,
    "Concat": lambda u, v: np.hstack([u, v]),
}


def numpy_fit(name: str, groups: list[Array], u: Array, v: Array, p: Array) -> Callable[[], Array]:
    """Fits the composer, and returns the job of composing all the phrases."""
    if name in FIXED:
        return partial(FIXED[name], u, v)
    if name == "WeightedAdditive":
        a, b = best_weights([u, v], p)
        return lambda: np.asarray(a * u + b * v)
    if name == "Dilation":
        a, b = best_weights([dots(u, u) * v, dots(u, v) * u], p)
        return lambda: np.asarray(a * dots(u, u) * v + b * dots(u, v) * u)
    shared = [] if name == "AdjectiveMatrix" else solve_ridge(np.hstack([u, v]), p)

    def shared_part() -> Array:
        return np.asarray(np.linalg.multi_dot([np.hstack([u, v]), *shared])) if shared else np.zeros_like(p)

    if name == "FullAdd":
        return shared_part
    rest = p - shared_part() if shared else p
    maps = [solve_ridge(v[rows], rest[rows]) for rows in groups]

    def compose() -> Array:
        composed = shared_part()
        for rows, factors in zip(groups, maps, strict=True):
            composed[rows] += np.linalg.multi_dot([v[rows], *factors])
        return composed

    return compose


# Operations for each phrase, in squares of the dimension, where products of whole matrices are the work.
PRODUCTS = {
    ("FullAdd", "compose", 2_700): 4,
    ("AdjectiveMatrix", "compose", 36): 2,
    ("ShrunkMatrices", "compose", 36): 6,
}


@case
def composers() -> Iterator[Row]:
    matrices = ["AdjectiveMatrix", "ShrunkMatrices"]
    for count, modifiers, names in [
        (14_000, 2_700, [*FIXED, "WeightedAdditive", "Dilation", "FullAdd", *matrices]),
        (26_440, 36, matrices),
    ]:
        space = phrases(count, modifiers, 41_000)
        groups = np.split(np.arange(count), np.flatnonzero(np.diff(space.modifiers)) + 1)
        arrays = space.triples | {"modifiers": space.modifiers}
        shape = f"{count:,} phrases of {modifiers:,} modifiers, 300 dimensions, given penalties"
        for name in names:
            fit_seconds, compose = timed(partial(numpy_fit, name, groups, **space.triples))
            compose_seconds, composed = timed(compose)
            steps = [("fit", fit_seconds)] if name in ("WeightedAdditive", "Dilation") else []
            for step, seconds in [*steps, ("compose", compose_seconds)]:
                own = ours("composer_fit_or_compose", arrays, composer=name, step=step)
                check = agree("phrases", gap(own.answers["composed"], composed[:200]), 1e-3)
                flops = count * 300 * 300 * PRODUCTS.get((name, step, modifiers), 0)
                traffic = 3 * space.triples["p"].nbytes if name == "WeightedAdditive" else 0
                yield Row(f"{name} {step}", shape, own, "NumPy", seconds, check, flops=flops, traffic=traffic)
