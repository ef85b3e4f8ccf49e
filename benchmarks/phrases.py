"""A synthetic space of adjectives, nouns and their phrases, of any size."""

from dataclasses import dataclass

import numpy as np
from harness import Array


def unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), np.float32)


def vectors(random: np.random.Generator, rows: int, dimension: int, decay: float = 0.5) -> Array:
    """Unit vectors whose dimensions fall in weight as an SVD's do; with no decay, they are all alike."""
    return unit(random.standard_normal((rows, dimension), np.float32) * (np.arange(dimension) + 3.0) ** -decay)


@dataclass
class Phrases:
    """`items` holds the phrases first and then the words; `modifiers` and `heads` are rows of it."""

    items: Array
    modifiers: Array
    heads: Array

    @property
    def triples(self) -> dict[str, Array]:
        observed = self.items[: len(self.heads)]
        return {"u": self.items[self.modifiers], "v": self.items[self.heads], "p": observed}


def phrases(count: int, modifiers: int, items: int, dimension: int = 300, decay: float = 0.5) -> Phrases:
    """Each phrase is its modifier, plus its head scaled cell by cell in that modifier's own way, plus noise."""
    random = np.random.default_rng(3)
    words = vectors(random, items - count, dimension, decay)
    nouns = min(len(words) - modifiers, max(1420, 2 * count // modifiers))
    first, second = np.divmod(np.sort(random.choice(modifiers * nouns, count, replace=False)), nouns)
    scales = 1 + 0.5 * random.standard_normal((modifiers, dimension), np.float32)
    noise = vectors(random, count, dimension, decay) * random.uniform(0.5, 3, (count, 1))
    observed = unit(0.5 * words[first] + scales[first] * words[modifiers + second] + noise)
    return Phrases(np.vstack([observed, words]), count + first, count + modifiers + second)
