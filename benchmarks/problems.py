"""Labelled compounds for the classifier cases: the Tratz data, and planted data of any shape."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from gensim.models import KeyedVectors
from harness import Array, real_data

VECTORS = {"reference": "tratz_words_300d.bin", "GoogleNews": "googlenews_subset_300d.bin"}


@dataclass
class Problem:
    """`pairs` holds each compound's two rows of `vectors`; the row past the end is a word with no vector."""

    name: str
    vectors: Array
    pairs: Array
    labels: Array

    @property
    def arrays(self) -> dict[str, Array]:
        return {"vectors": self.vectors, "pairs": self.pairs, "labels": self.labels}

    @cached_property
    def matrix(self) -> Array:
        """In float64, which spares the peers a conversion."""
        padded = np.vstack([self.vectors, np.zeros(self.vectors.shape[1])])
        return padded[self.pairs].reshape(len(self.pairs), -1)

    def scores(self, weights: Array) -> Array:
        return np.asarray(self.matrix @ weights[:, :-1].T + weights[:, -1])


def tratz_rows(grain: str, part: str) -> list[list[str]]:
    path = real_data(f"tratz/tratz2011_{grain}_grained_random/{part}.tsv")
    return [line.split("\t") for line in path.read_text().splitlines()]


def tratz(grain: str, vectors: str, parts: tuple[str, ...] = ("train",)) -> Problem:
    """Parts of a random split, after the paper's filter."""
    fine = {(m, h): label for part in ("train", "val", "test") for m, h, label in tratz_rows("fine", part)}
    dropped = {"PERSONAL_NAME", "PERSONAL_TITLE", "LEXICALIZED"}
    rows = [
        (m, h, label)
        for part in parts
        for m, h, label in tratz_rows(grain, part)
        if fine[m, h] not in dropped and (m + h).isalpha()
    ]
    store = KeyedVectors.load_word2vec_format(real_data(f"vectors/{VECTORS[vectors]}"), binary=True)
    pairs = np.array([[store.key_to_index.get(word, len(store)) for word in row[:2]] for row in rows])
    labels = np.unique([row[2] for row in rows], return_inverse=True)[1]
    return Problem(f"{grain} random, {vectors} vectors", store.vectors, pairs, labels)


def planted(name: str, rows: int = 14_000, dimension: int = 300, classes: int = 12, words: int = 5_000) -> Problem:
    """Unit vectors with a falling spectrum, Zipf-like words (all distinct if there are enough), and noisy labels."""
    random = np.random.default_rng(7)
    vectors = (random.normal(size=(words, dimension)) + 0.3) / np.sqrt(np.arange(dimension) + 8)
    vectors = vectors @ np.linalg.qr(random.normal(size=(dimension, dimension)))[0] if dimension < 1000 else vectors
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    share = 1 / (np.arange(words) + 50)
    if words >= 2 * rows:
        pairs = random.permutation(2 * rows).reshape(rows, 2)
    else:
        pairs = random.choice(words, (rows, 2), p=share / share.sum())
    truth = random.normal(size=(2, dimension, classes))
    scores = (vectors @ truth[0])[pairs[:, 0]] + (vectors @ truth[1])[pairs[:, 1]]
    noisy = scores - scores.mean(axis=0) + 0.5 * random.gumbel(size=scores.shape)
    labels = np.unique(noisy.argmax(axis=1), return_inverse=True)[1]
    return Problem(name, vectors.astype(np.float32), pairs, labels)
