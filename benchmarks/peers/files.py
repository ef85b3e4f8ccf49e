"""Reading and writing vector files and tables, beside gensim, NumPy and Python's own parsers."""

import csv
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from harness import Array, Row, agree, case, ours, real_data, timed

Vectors = tuple[list[str], Array]


@contextmanager
def scratch(name: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, name)


def make(path: Path, rows: int, dimension: int, known: Sequence[str] = ()) -> None:
    """Writes as the word2vec tool does. Random rows recur under new words, with `known` spread among them."""
    block = np.random.default_rng(1).normal(0, 0.2, (min(rows, 1009), dimension)).astype(np.float32)
    if path.suffix == ".bin":
        bodies = [row.tobytes() for row in block]
    else:
        bodies = ["".join(f"{x:.6f} " for x in row).encode() for row in block]
    names = {i * (rows // len(known)): word for i, word in enumerate(known)}
    with path.open("wb", buffering=1 << 22) as file:
        file.write(b"%d %d\n" % (rows, dimension))
        for i in range(rows):
            file.write(b"%b %b\n" % (names.get(i, f"word_{i}").encode(), bodies[i % len(bodies)]))


def by_gensim(path: Path) -> Vectors:
    loaded = KeyedVectors.load_word2vec_format(path, binary=".bin" in path.suffixes)
    return loaded.index_to_key, loaded.vectors


def by_numpy(path: Path) -> Vectors:
    words = path.with_suffix(".words.txt").read_text().splitlines()
    return list({word: i for i, word in enumerate(words)}), np.load(path)


def reading(
    feature: str,
    path: Path,
    peer: str = "gensim",
    load: Callable[[Path], Vectors] = by_gensim,
    keep: Path | None = None,
) -> Row:
    own = ours("files_read", path=path, keep=keep or "")
    seconds, (words, vectors) = timed(lambda: load(path))
    shape = f"{len(words):,} x {vectors.shape[1]:,}"
    if keep:
        wanted = set(constituents(keep))
        vectors = vectors[[i for i, word in enumerate(words) if word in wanted]]
        shape += f", keeping {len(vectors):,}"
    check = agree("row sums", np.abs(own.answers["sums"][0] - vectors.sum(axis=1, dtype=np.float64)).max(), 1e-6)
    bound = 40 + 1.2 * (vectors.nbytes + own.answers["word_bytes"].item()) / 2**20
    if own.peak_mb > bound:
        raise AssertionError(f"reading took {own.peak_mb:.0f} MB, over the bound of {bound:.0f} MB")
    traffic = path.stat().st_size + vectors.nbytes if path.suffix == ".npy" else 0
    return Row(feature, shape, own, peer, seconds, f"{check}; memory under {bound:.0f} MB", 1, traffic=traffic)


def constituents(folder: Path) -> list[str]:
    lines = [line for path in folder.glob("*.tsv") for line in path.read_text().splitlines()]
    return sorted({word for line in lines for word in line.split("\t")[:2]})


def word2vec(suffix: str, shapes: Sequence[tuple[int, int]]) -> Iterator[Row]:
    for rows, dimension in shapes:
        with scratch(f"vectors{suffix}") as path:
            make(path, rows, dimension)
            yield reading(f"Read word2vec {'binary' if suffix == '.bin' else 'text'}", path)


@case
def binary() -> Iterator[Row]:
    yield from word2vec(".bin", [(300_000, 300), (200, 300), (300_000, 50), (10_000, 4096)])


@case
def text() -> Iterator[Row]:
    yield from word2vec(".txt", [(300_000, 300)])


@case
def text_shapes() -> Iterator[Row]:
    yield from word2vec(".txt", [(200, 300), (50_000, 50), (500, 4096)])


@case
def filtered() -> Iterator[Row]:
    """A file of the size of GoogleNews. gensim cannot keep chosen words, so it loads all."""
    tratz = real_data("tratz/tratz2011_fine_grained_random")
    with scratch("vectors.bin") as path:
        make(path, 3_000_000, 300, [word for word in constituents(tratz) if " " not in word])
        yield reading("Read the Tratz words of a 3.6 GB binary file", path, keep=tratz)


@case
def other_formats() -> Iterator[Row]:
    packed = real_data("vectors/english_41k_300d.bin.gz")
    yield reading("Read gzipped binary", packed)
    words, vectors = by_gensim(packed)
    with scratch("vectors.npy") as path:
        np.save(path, vectors)
        path.with_suffix(".words.txt").write_text("\n".join(words))
        yield reading("Read `.npy` and its word list", path, "NumPy and a dict", by_numpy)


@case
def writing() -> Iterator[Row]:
    for suffix, rows in [(".bin", 100_000), (".txt", 10_000)]:
        with scratch("source.bin") as source:
            make(source, rows, 300)
            loaded = KeyedVectors.load_word2vec_format(source, binary=True)
            path = source.with_name(f"ours{suffix}")
            own = ours("files_write", source=source, path=path)
            seconds, _ = timed(
                partial(loaded.save_word2vec_format, str(path.with_stem("peer")), binary=suffix == ".bin")
            )
            words, vectors = by_gensim(path)
            difference = np.abs(vectors - loaded.vectors).max() + (words != loaded.index_to_key)
            feature = f"Write word2vec {'binary' if suffix == '.bin' else 'text'}"
            check = agree("words and vectors when gensim loads it", difference, 0)
            yield Row(feature, f"{rows:,} x 300", own, "gensim", seconds, check, peer_threads=1)


@case
def tables() -> Iterator[Row]:
    def load(path: Path) -> Array:
        with path.open(newline="") as file:
            rows = list(csv.reader(file, delimiter="\t"))
        return np.unique([row[2] for row in rows], return_inverse=True)[1]

    content = real_data("tratz/tratz2011_fine_grained_random/train.tsv").read_text()
    for copies in (1, 10):
        with scratch("train.tsv") as path:
            path.write_text(content * copies)
            own = ours("files_table", path=path)
            seconds, labels = timed(partial(load, path))
            check = agree("labels", np.abs(own.answers["labels"][0] - labels).max(), 0)
            yield Row("Read compounds", f"{len(labels):,} rows", own, "csv and NumPy", seconds, check, peer_threads=1)
