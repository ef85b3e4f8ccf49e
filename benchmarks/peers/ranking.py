"""Ranks and neighbours against NumPy and gensim, and the adjective study at the paper's size."""

import csv
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from harness import CORES, Array, Row, agree, case, ours, program, timed
from ikpls.numpy import PLS
from phrases import phrases, unit, vectors
from threadpoolctl import threadpool_limits


def blocked_ranks(items: Array, predicted: Array, rows: Array) -> Array:
    """A block a thread, so that the comparisons are shared out as well as the products."""
    items = unit(items)

    def block(first: int) -> Array:
        scores = predicted[first : first + 512] @ items.T
        observed = scores[np.arange(len(scores)), rows[first : first + 512]]
        return np.array([np.count_nonzero(row >= own) for row, own in zip(scores, observed, strict=True)])

    with threadpool_limits(1), ThreadPoolExecutor(CORES) as pool:
        return np.asarray(np.concatenate(list(pool.map(block, range(0, len(predicted), 512)))).clip(max=1000))


def same_ranks(own: Array, peer: Array) -> str:
    """The peer's single precision swaps a few near ties."""
    return agree("ranks", float(np.abs(own.ravel() - peer).max()), 2)


def rank_row(count: int, items: int, dimension: int, decay: float = 0.5) -> Row:
    space = phrases(count, 36, items, dimension, decay)
    predicted, rows = space.triples["u"] / 2 + space.triples["v"], np.arange(count)
    own = ours("cosine_ranks", {"items": space.items, "predicted": predicted, "rows": rows})
    seconds, ranks = timed(partial(blocked_ranks, space.items, predicted, rows))
    order = "falling weights" if decay else "equal weights"
    shape = f"{count:,} among {items:,} x {dimension:,}, {order}, median rank {np.median(ranks):.0f}"
    check = same_ranks(own.answers["ranks"], ranks)
    return Row("Ranks", shape, own, "blocked NumPy", seconds, check, flops=2 * count * items * dimension)


@case
def ranks() -> Iterator[Row]:
    yield rank_row(26_440, 41_000, 300)


@case
def rank_shapes() -> Iterator[Row]:
    yield rank_row(5_000, 41_000, 300, decay=0)
    yield rank_row(200, 41_000, 300)
    yield rank_row(2_644, 410_000, 300)
    yield rank_row(26_440, 41_000, 50)
    yield rank_row(2_000, 10_000, 4_096)


@case
def product_ranks() -> Iterator[Row]:
    random = np.random.default_rng(5)
    density = random.uniform(0.01, 0.3, (8_000, 1)) * np.linspace(1.5, 0.1, 10_000) ** 2
    items = np.where(random.random(density.shape) < density, random.random(density.shape, np.float32), 0)
    rows = np.column_stack([random.integers(2_000, 8_000, (2_000, 2)), np.arange(2_000)])
    items[:2_000] = 0.2 * items[:2_000] + items[rows[:, 0]] * items[rows[:, 1]]
    own = ours("product_ranks", {"items": items, "rows": rows})
    seconds, ranks = timed(lambda: blocked_ranks(items, items[rows[:, 0]] * items[rows[:, 1]], rows[:, 2]))
    shape = f"2,000 among 8,000 x 10,000, {np.mean(items != 0):.0%} filled"
    yield Row(
        "Ranks of unreduced products", shape, own, "blocked NumPy", seconds, same_ranks(own.answers["ranks"], ranks)
    )


def numpy_neighbours(items: Array, queries: Array) -> Array:
    return np.sort(np.partition(queries @ items.T, -10)[:, -10:])[:, ::-1]


@case
def neighbours() -> Iterator[Row]:
    random = np.random.default_rng(4)
    for size, decay in [(41_000, 0.5), (41_000, 0), (410_000, 0)]:
        items = vectors(random, size, 300, decay)
        queries = vectors(random, 1_000, 300, decay)
        own = ours("cosine_neighbours", {"items": items, "queries": queries})
        seconds, cosines = timed(partial(numpy_neighbours, items, queries))
        check = agree("cosines", float(np.abs(own.answers["cosines"].ravel() - cosines.ravel()).max()), 1e-5)
        shape = f"10 for each of 1,000 among {size:,} x 300, {'falling' if decay else 'equal'} weights"
        yield Row("Neighbours", shape, own, "NumPy", seconds, check, flops=2 * len(queries) * items.size)


@case
def neighbours_program() -> Iterator[Row]:
    store = KeyedVectors(300)
    store.add_vectors([f"w{i}" for i in range(41_000)], vectors(np.random.default_rng(4), 41_000, 300))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "vectors.bin")
        store.save_word2vec_format(path, binary=True)

        def in_gensim(words: list[str]) -> list[str]:
            loaded = KeyedVectors.load_word2vec_format(path, binary=True)
            return [found for word in words for found, _ in loaded.most_similar(word, topn=10)]

        for count in (1, 1_000):
            words = store.index_to_key[:count]
            own = program("nnc-neighbours", "--vectors", path, "--count", "10", "--csv", *words)
            seconds, theirs = timed(partial(in_gensim, words))
            found = [line["neighbour"] for line in csv.DictReader(own.output.splitlines())]
            check = agree("share of neighbours", np.mean(np.array(found) != np.array(theirs)).item(), 0.001)
            shape = f"10 for each of {count:,} among 41,000 x 300"
            yield Row("`nnc-neighbours`", shape, own, "gensim, after imports", seconds, check)


@case
def adjective_study() -> Iterator[Row]:
    space = phrases(26_440, 36, 41_000)
    pairs = [(f"w{modifier}", f"w{head}") for modifier, head in zip(space.modifiers, space.heads, strict=True)]
    store = KeyedVectors(300)
    store.add_vectors(["_".join(pair) for pair in pairs] + [f"w{i}" for i in range(26_440, 41_000)], space.items)
    with tempfile.TemporaryDirectory() as folder:
        vector_file, phrase_file = Path(folder, "vectors.bin"), Path(folder, "phrases.tsv")
        store.save_word2vec_format(vector_file, binary=True)
        phrase_file.write_text("".join(f"{modifier}\t{head}\n" for modifier, head in pairs))
        own = program("nnc-adjective-study", "--vectors", vector_file, "--phrases", phrase_file, "--out", folder)
        found = np.genfromtxt(Path(folder, "phrase_ranks.csv"), delimiter=",", names=True, encoding="utf-8-sig")
    u, v, p = space.triples.values()
    check = same_ranks(found["add"][:1000], blocked_ranks(space.items, (u + v)[:1000], np.arange(1000)))
    with threadpool_limits(1):
        model = PLS(algorithm=2, scale_X=False, scale_Y=False, dtype=np.float32)
        seconds, _ = timed(lambda: model.fit(v[:734], p[:734], 50))
    shape = "26,440 phrases of 36 adjectives among 41,000 x 300, 12 methods, leave-one-out"
    peer = "ikpls, for alm's fits alone, scaled up from one"
    yield Row("`nnc-adjective-study`", shape, own, peer, seconds * len(pairs) / CORES, f"add's {check}")
