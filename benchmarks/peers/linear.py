"""The linear SVM against LinearSVC and LIBLINEAR, softmax against LogisticRegression, and the baselines."""

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
from harness import CORES, Array, Ours, Row, agree, case, ours, timed
from liblinear import liblinearutil
from problems import Problem, planted, tratz
from scipy.sparse import csr_matrix
from scipy.special import logsumexp
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

warnings.simplefilter("ignore", ConvergenceWarning)

# From loose to tight, for the dual solver and for the primal.
TOLERANCES = {True: [1, 0.3, 0.1, 0.03, 0.01, 0.001], False: [0.01, 0.003, 0.001, 0.0003, 0.0001]}
Fit = Callable[[bool, float], Array]


def targets(problem: Problem) -> Array:
    """A row of signs for each class; of two classes, for the second alone."""
    classes = np.unique(problem.labels)
    return np.where(classes[1 if len(classes) == 2 else 0 :, None] == problem.labels, 1.0, -1.0)


def hinge(problem: Problem, weights: Array, c: float) -> float:
    signs = targets(problem)
    weights = weights[-len(signs) :]
    return float((weights**2).sum() / 2 + c * (np.maximum(0, 1 - signs.T * problem.scores(weights)) ** 2).sum())


def linear_svc(problem: Problem, labels: Array, **settings: object) -> Array:
    model = LinearSVC(random_state=0, **settings).fit(problem.matrix, labels)
    return np.column_stack([model.coef_, model.intercept_])


def spread_linear_svc(problem: Problem, c: float) -> Fit:
    def fit(dual: bool, tolerance: float) -> Array:
        with ThreadPoolExecutor(CORES) as pool:
            one = partial(linear_svc, problem, C=c, dual=dual, tol=tolerance)
            return np.vstack(list(pool.map(one, targets(problem))))

    return fit


def spread_liblinear(problem: Problem, c: float) -> Fit:
    """LIBLINEAR is handed its own data structure, one for each thread, outside the timing."""
    signs = targets(problem)
    sparse = csr_matrix(problem.matrix)
    copies = [liblinearutil.problem(signs[0], sparse, bias=1) for _ in range(CORES)]

    def fit(dual: bool, tolerance: float) -> Array:
        weights = np.zeros((len(signs), sparse.shape[1] + 1))
        waiting = iter(range(len(signs)))

        def work(thread: int) -> None:
            for k in waiting:
                np.ctypeslib.as_array(copies[thread].y, signs[k].shape)[:] = signs[k]
                model = liblinearutil.train(copies[thread], f"-s {1 if dual else 2} -c {c} -e {tolerance} -B 1 -q")
                weights[k] = np.ctypeslib.as_array(model.w, weights[k].shape) * model.label[0]

        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(work, range(CORES)))
        return weights

    return fit


def fastest(fit: Fit, objective: Callable[[Array], float], goal: float) -> tuple[float, str, float]:
    """The time, setting and objective of the quickest fit within 1e-4 of the goal, or failing that of the tightest."""
    reached: list[tuple[float, str, float]] = []
    missed: list[tuple[float, str, float]] = []
    for dual, tolerances in TOLERANCES.items():
        for tolerance in tolerances:
            seconds, weights = timed(partial(fit, dual, tolerance))
            trial = (seconds, f"{'dual' if dual else 'primal'}, tol {tolerance}", objective(weights))
            (reached if trial[2] <= goal * (1 + 1e-4) else missed).append(trial)
            if reached and seconds >= min(reached)[0]:
                break
    return min(reached) if reached else min(missed, key=lambda trial: trial[2])


def no_worse(own: float, peer: float) -> str:
    agree("the objective", max(0, own / peer - 1), 1e-4)
    return "objective within 1e-4" if peer <= own * (1 + 1e-4) else f"objective {1 - own / peer:.1e} lower"


def svm(problem: Problem, c: float, form: str = "factored", threads: int = CORES) -> tuple[Ours, float]:
    name = "svm_fit" if problem.vectors.dtype == np.float32 else "svm_fit_double"
    result = ours(name, problem.arrays, threads, c=c, form=form)
    return result, hinge(problem, result.answers["weights"], c)


def headline(problem: Problem, c: float = 0.5) -> Iterator[Row]:
    objective = partial(hinge, problem, c=c)
    fits = {dual: timed(partial(linear_svc, problem, problem.labels, C=c, dual=dual)) for dual in (True, False)}
    dual = fits[True][0] < fits[False][0]
    seconds, goal = fits[dual][0], min(objective(weights) for _, weights in fits.values())
    peer = f"LinearSVC as called ({'dual' if dual else 'primal'})"
    own, value = svm(problem, c)
    for feature, (result, reached) in {
        "SVM fit": (own, value),
        "SVM fit, one thread": svm(problem, c, threads=1),
        "SVM fit, dense matrix": svm(problem, c, "dense"),
    }.items():
        yield Row(feature, problem.name, result, peer, seconds, no_worse(reached, goal), peer_threads=1)
    for name, spread in {"LinearSVC": spread_linear_svc, "LIBLINEAR": spread_liblinear}.items():
        seconds, setting, reached = fastest(spread(problem, c), objective, goal)
        yield Row("SVM fit", problem.name, own, f"{name} at its best ({setting})", seconds, no_worse(value, reached))


def against_liblinear(problem: Problem, c: float = 0.5) -> Row:
    own, value = svm(problem, c)
    seconds, setting, reached = fastest(spread_liblinear(problem, c), partial(hinge, problem, c=c), value)
    return Row("SVM fit", problem.name, own, f"LIBLINEAR at its best ({setting})", seconds, no_worse(value, reached))


@case
def fine_reference() -> Iterator[Row]:
    yield from headline(tratz("fine", "reference"))


@case
def coarse_reference() -> Iterator[Row]:
    yield from headline(tratz("coarse", "reference"))


@case
def fine_google_news() -> Iterator[Row]:
    yield from headline(tratz("fine", "GoogleNews"))


@case
def coarse_google_news() -> Iterator[Row]:
    yield from headline(tratz("coarse", "GoogleNews"))


@case
def shapes() -> Iterator[Row]:
    yield against_liblinear(planted("200 rows", rows=200))
    yield against_liblinear(planted("50 dimensions", dimension=50))
    yield against_liblinear(planted("768 dimensions, 5,000 rows", rows=5_000, dimension=768))
    yield against_liblinear(planted("4,096 dimensions, 2,000 rows", rows=2_000, dimension=4_096))
    yield against_liblinear(planted("2 classes", classes=2))
    yield against_liblinear(planted("200 classes, 4,000 rows", rows=4_000, classes=200))
    yield against_liblinear(planted("every word distinct", words=28_000))
    usual = planted("double")
    yield against_liblinear(replace(usual, vectors=usual.vectors.astype(np.float64)))


@case
def conditioning() -> Iterator[Row]:
    problem = planted("", rows=4_000, classes=4)
    for c in (0.01, 100):
        yield against_liblinear(replace(problem, name=f"C = {c}, 4,000 rows, 4 classes"), c)
    scales = np.geomspace(0.1, 100, 300, dtype=np.float32)
    yield against_liblinear(replace(problem, name="unscaled, 4,000 rows, 4 classes", vectors=problem.vectors * scales))


@case
def ten_times() -> Iterator[Row]:
    yield against_liblinear(planted("140,000 rows, 4 classes", rows=140_000, classes=4, words=15_000))


def against_logistic_regression(problem: Problem) -> Row:
    def objective(weights: Array) -> float:
        scores = problem.scores(weights)
        losses = logsumexp(scores, axis=1) - scores[np.arange(len(scores)), problem.labels]
        return float((weights**2).sum() / 2 + losses.sum())

    own = ours("softmax_fit", problem.arrays, c=1, form="factored")
    value = objective(own.answers["weights"])
    matrix = np.column_stack([problem.matrix, np.ones(len(problem.labels))]).astype(np.float32)
    trials = []
    for solver in ("lbfgs", "newton-cg"):
        for tolerance in (1e-3, 3e-4, 1e-4, 3e-5, 1e-5, 1e-6):
            peer = LogisticRegression(solver=solver, tol=tolerance, fit_intercept=False, max_iter=5_000)
            seconds, _ = timed(partial(peer.fit, matrix, problem.labels))
            if (reached := objective(peer.coef_.astype(np.float64))) <= value * (1 + 1e-4):
                trials.append((seconds, f"LogisticRegression ({solver}, tol {tolerance})", no_worse(value, reached)))
                break
    seconds, name, agreement = min(trials)
    return Row("Softmax fit", problem.name, own, name, seconds, agreement)


@case
def softmax() -> Iterator[Row]:
    yield against_logistic_regression(planted("200 rows", rows=200))
    yield against_logistic_regression(planted("every word distinct, 768 dimensions", dimension=768, words=28_000))
    yield against_logistic_regression(tratz("fine", "reference"))
