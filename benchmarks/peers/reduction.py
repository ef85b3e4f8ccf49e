"""PCA, the scalings, the matrix product, the dense eigensolver, and nnc-image-vectors as a whole."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from harness import Array, Row, agree, case, ours, program, timed
from rates import square_product
from sklearn.decomposition import PCA


def features(rows: int, columns: int, dtype: type = np.float32) -> Array:
    """Like a network's activations: not negative, with a spectrum that falls slowly."""
    random = np.random.default_rng(0)
    rank = min(rows, columns, 500)
    scores = (random.normal(size=(rows, rank)) / np.sqrt(np.arange(1, rank + 1))).astype(np.float32)
    cells = scores @ (random.random((rank, columns), np.float32) - np.float32(0.5))
    return np.maximum(cells, 0, out=cells).astype(dtype, copy=False)


def accuracy(own: Array, peer: Array) -> str:
    """Compares the deviations along the components. None can exceed the true one, so larger is more accurate."""
    shortfall = 1 - peer.std(axis=0, dtype=np.float64) / own.std(axis=0)
    agree("a component's deviation", -shortfall.min(), 1e-3)
    if shortfall.max() <= 1e-3:
        return agree("deviations", shortfall.max(), 1e-3)
    return f"the peer's deviations are up to {shortfall.max():.1%} too low"


def pca_row(rows: Array, dimension: int, solvers: list[str], tolerance: float = 0.001) -> Row:
    scalar = "float" if rows.dtype == np.float32 else "double"
    own = ours(f"spaces_pca<{scalar}>", {"rows": rows}, dimension=dimension, tolerance=tolerance)
    runs = {
        name: timed(partial(PCA(dimension, svd_solver=name, random_state=0).fit_transform, rows)) for name in solvers
    }
    best = min(runs, key=lambda name: runs[name][0])
    shape = f"{rows.shape[0]:,} x {rows.shape[1]:,} to {dimension}, {scalar}, tolerance {tolerance}"
    check = accuracy(own.answers["scores"], runs[best][1])
    # Where both sides form the covariance, they do the same products: half of it, and the scores.
    flops = rows.size * (rows.shape[1] + 2 * dimension) if best == "covariance_eigh" else 0
    return Row("PCA, fit and transform", shape, own, f"scikit-learn, {best}", runs[best][0], check, flops=flops)


@case
def pca() -> Iterator[Row]:
    rows = features(2000, 100352)
    row = pca_row(rows, 300, ["randomized"])
    agree("peak memory, in matrices,", row.ours.peak_mb * 2**20 / rows.nbytes, 2.5)
    yield row


@case
def pca_shapes() -> Iterator[Row]:
    yield pca_row(features(200, 2048), 50, ["randomized", "full"])
    yield pca_row(features(2000, 2048), 300, ["randomized"])
    # A loose tolerance that is still more accurate than the peer.
    yield pca_row(features(2000, 2048), 300, ["randomized"], tolerance=0.1)
    yield pca_row(features(2000, 2048, np.float64), 300, ["randomized"])
    yield pca_row(features(20000, 50), 10, ["covariance_eigh"])
    yield pca_row(features(20000, 768), 300, ["covariance_eigh"])
    yield pca_row(features(20000, 4096), 300, ["randomized"])
    yield pca_row(features(20000, 4096), 10, ["randomized"])


@case
def product() -> Iterator[Row]:
    yield square_product()


@case
def eigen() -> Iterator[Row]:
    for size in (50, 300, 600, 2000):
        rows = np.random.default_rng(0).normal(size=(2 * size, size))
        matrix = rows.T @ rows / size
        own = ours("spaces_eigen", {"matrix": matrix})
        seconds, (values, _) = timed(partial(np.linalg.eigh, matrix))
        check = agree("eigenvalues", np.abs(own.answers["values"][0] - values[::-1]).max(), 1e-10)
        yield Row("Symmetric eigenpairs", f"{size:,} x {size:,}", own, "numpy.linalg.eigh", seconds, check)


@case
def image_vectors() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "features")
        folder.mkdir()
        for i, row in enumerate(features(200, 100352)):
            np.save(folder / f"{i:03}.npy", np.outer(np.arange(10, dtype=np.float32), row).reshape(10, 7, 7, 2048))
        out = Path(name, "out.npy")
        own = program(
            "nnc-image-vectors", "--features", folder, "--dimension", "100", "--scaling", "none", "--out", out
        )

        def in_python() -> Array:
            means = np.stack([np.load(path, "r").mean(axis=0).ravel() for path in sorted(folder.iterdir())])
            return np.asarray(PCA(100, svd_solver="randomized", random_state=0).fit_transform(means))

        seconds, scores = timed(in_python)
        shape = "200 words, 10 images of 7 x 7 x 2,048, to 100"
        yield Row("`nnc-image-vectors`", shape, own, "NumPy and scikit-learn", seconds, accuracy(np.load(out), scores))
