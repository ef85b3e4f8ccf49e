"""Counting a corpus, and the truncated SVD of its counts."""

import lzma
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from harness import CORES, ROOT, Array, Row, agree, case, ours, program, real_data, timed
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

NOUNS, ADJECTIVES, COLUMNS, MIN_PHRASE_COUNT = 8000, 4000, 10000, 10
GAP, END = -1, -2
TAG = re.compile(r"<[a-z/!?][^<>\n]*>")
# A word or the end of a sentence; any other mark matches as an empty string.
TOKEN = re.compile(r"(\w+(?:(?:-|['\u2019](?!s\b))\w+)*|\n|[!?](?!\w)|(?<!\b[a-z])\.(?!\w))|\S")


@contextmanager
def wikipedia() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "wikipedia.txt")
        with path.open("wb") as file, Pool() as pool:
            file.writelines(pool.map(unpack, sorted(real_data("corpus").glob("*.xz"))))
        yield path


def unpack(path: Path) -> bytes:
    return lzma.decompress(path.read_bytes())


def tokenise(term_of: dict[str, int], text: str) -> Array:
    tokens = TOKEN.findall(TAG.sub(" ", text.lower()))
    return np.fromiter(map(term_of.get, tokens, repeat(GAP)), np.int32, len(tokens))


def pieces(path: Path) -> Iterator[str]:
    with path.open() as file:
        while lines := file.readlines(1 << 22):
            yield "".join(lines)


def count_in_python(corpus: Path, lexicon: Path, processes: int) -> sparse.csr_array:
    """The same space with no loop over tokens in Python: a regular expression, then products of sparse matrices."""
    entries = [line.split("\t") for line in lexicon.read_text().splitlines()[1:]]
    terms = sorted({(lemma, kind) for _, lemma, kind in entries})
    number = {term: i for i, term in enumerate(terms)}
    split = partial(
        tokenise, {form: number[lemma, kind] for form, lemma, kind in entries} | dict.fromkeys("\n.!?", END)
    )
    with Pool(processes) as pool:
        tokens = np.concatenate(list((pool.imap if processes > 1 else map)(split, pieces(corpus))))
    places = np.flatnonzero(tokens >= 0)
    sentence, term = np.cumsum(tokens == END, dtype=np.int32)[places], tokens[places]

    def incidence(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape)

    frequency = np.bincount(term, minlength=len(terms))
    order = np.argsort(-frequency, kind="stable")
    kinds = np.array([kind for _, kind in terms])
    nouns = order[kinds[order] == "noun"][:NOUNS]
    core = np.concatenate([nouns, order[kinds[order] == "adjective"][:ADJECTIVES]])
    contexts = incidence(sentence, term, (sentence[-1] + 1, len(terms)))
    own = sparse.csr_array((frequency[core], (np.arange(len(core)), core)), (len(core), len(terms)), np.int32)
    words = contexts.T.tocsr()[core] @ contexts - own
    columns = order[np.argsort(-np.bincount(words.indices, minlength=len(terms))[order], kind="stable")[:COLUMNS]]

    listed = (ROOT / "examples/data/adjective_phrases.tsv").read_text().splitlines()[1:]
    targets = [number[line.split("\t")[0], "adjective"] for line in listed]
    first = np.flatnonzero(np.isin(term[:-1], targets))
    first = first[(places[first + 1] == places[first] + 1) & np.isin(term[first + 1], nouns)]
    _, row, seen = np.unique(term[first] * len(terms) + term[first + 1], return_inverse=True, return_counts=True)
    shape = (len(seen), len(terms))
    phrases = incidence(row, sentence[first], (len(seen), contexts.shape[0])) @ contexts
    phrases -= incidence(row, term[first], shape) + incidence(row, term[first + 1], shape)
    return sparse.vstack([words, phrases[seen >= MIN_PHRASE_COUNT]], "csr")[:, columns]


@case
def counting() -> Iterator[Row]:
    lexicon = real_data("corpus/lexicon.tsv")
    with wikipedia() as corpus:
        own = ours("spaces_count", corpus=corpus, lexicon=lexicon, copies=1)
        sums = np.sort(own.answers["sums"][0])[::-1]
        for processes in (1, CORES):
            seconds, counts = timed(partial(count_in_python, corpus, lexicon, processes))
            # Python's idea of a letter differs from ours in a few scripts, and so may the rarest rows.
            theirs = np.resize(np.sort(counts.sum(axis=1))[::-1], len(sums))
            entries = abs(counts.nnz / own.answers["entries"].item() - 1)
            check = agree("row sums and entries", max(np.abs(sums - theirs).sum() / sums.sum(), entries), 1e-3)
            yield Row("Counting a corpus", "49 million words", own, "Python and SciPy", seconds, check, processes)
        # The peer holds every token in memory, which ten copies would exhaust.
        own = ours("spaces_count", corpus=corpus, lexicon=lexicon, copies=10)
        check = agree("row sums", np.abs(np.sort(own.answers["sums"][0])[::-1] / 10 - sums).sum() / sums.sum(), 1e-6)
        yield Row("Counting a corpus", "10 copies of it", own, "10 x the above", 10 * seconds, f"ten times the {check}")


def weighted_core(corpus: Path, weighting: str) -> sparse.csr_array:
    folder = corpus.with_name("space")
    options = ["--skip", "0", "--target-phrases", "0", "--dimension", "1", "--weighting", weighting]
    program(
        "nnc-build-space", "--corpus", corpus, "--lexicon", real_data("corpus/lexicon.tsv"), *options, "--out", folder
    )
    with (folder / "weighted.bin").open("rb") as file:
        rows, cols, entries = np.fromfile(file, np.int64, 3)
        starts = np.fromfile(file, np.int64, rows + 1).astype(np.int32)
        columns = np.fromfile(file, np.int32, entries)
        return sparse.csr_array((np.fromfile(file, np.float32, entries), columns, starts), (rows, cols))


def svd_rows(weighting: str, copies: int = 1) -> Iterator[Row]:
    with wikipedia() as corpus:
        matrix = weighted_core(corpus, weighting)
    if copies > 1:
        matrix = sparse.vstack([matrix] * copies, "csr")
        matrix.data *= 0.5 + np.random.default_rng(0).random(matrix.nnz, np.float32)
    dense = matrix.toarray()
    arrays = {"starts": matrix.indptr.astype(np.int64), "columns": matrix.indices, "values": matrix.data}
    shape = (
        f"{weighting.upper()}, {matrix.shape[0]:,} x {matrix.shape[1]:,}, {matrix.nnz / 1e6:.1f} million cells, to 300"
    )

    def singular_values(components: Array) -> Array:
        """Each is a lower bound of the true one, so the larger is the more accurate."""
        basis = np.linalg.qr(components.T.astype(np.float64))[0].astype(np.float32)
        return np.linalg.svd((dense @ basis).astype(np.float64), compute_uv=False)

    # The default tolerance, and a loose one that is still more accurate than the peer.
    fit = partial(ours, "spaces_svd", arrays, cols=matrix.shape[1], dimension=300)
    runs = {t: fit(tolerance=t) for t in ((0.001, 0.1) if copies == 1 else (0.001,))}
    values = {t: singular_values(own.answers["components"]) for t, own in runs.items()}
    # SciPy's sparse product has one thread, so a dense copy is the peer's quickest input.
    inputs = [("sparse", matrix, 1, [0.001]), ("dense", dense, CORES, list(runs))]
    for name, given, threads, tolerances in inputs if copies == 1 else inputs[1:]:
        seconds, (_, _, components) = timed(partial(randomized_svd, given, 300, n_iter=5, random_state=0))
        theirs = singular_values(components)
        for tolerance in tolerances:
            error, peer_error = ((1 - found / values[0.001]).max() for found in (values[tolerance], theirs))
            agree("the worst singular value", error, max(peer_error, 1e-4))
            check = f"singular values up to {error:.1%} too low, the peer's {peer_error:.1%}"
            peer = f"randomized_svd, 5 iterations, {name}"
            yield Row(f"Truncated SVD, tolerance {tolerance}", shape, runs[tolerance], peer, seconds, check, threads)


@case
def svd_ppmi() -> Iterator[Row]:
    yield from svd_rows("ppmi")


@case
def svd_lmi() -> Iterator[Row]:
    yield from svd_rows("lmi")


@case
def svd_large() -> Iterator[Row]:
    yield from svd_rows("ppmi", copies=10)
