"""The programs and saved models, against the scripts that gensim and scikit-learn users write."""

import json
import pickle
import re
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from harness import ROOT, Array, Row, agree, case, ours, program, real_data, timed
from scipy.special import softmax
from significance import bootstrap, noisy_systems, paired
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC

SAMPLE = ROOT / "examples/data"


def rows_of(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()]


def concat(store: KeyedVectors, rows: list[list[str]]) -> Array:
    zeros = np.zeros(store.vector_size, np.float32)
    vectors = [store.get_vector(word) if word in store else zeros for row in rows for word in row[:2]]
    return np.array(vectors).reshape(len(rows), -1)


def script(data: Path, vectors: Path) -> tuple[KeyedVectors, LinearSVC, float]:
    store = KeyedVectors.load_word2vec_format(vectors, binary=True)
    train, test = rows_of(data / "train.tsv"), rows_of(data / "test.tsv")
    svm = LinearSVC(C=0.5, dual=True, random_state=0).fit(concat(store, train), [row[2] for row in train])
    return store, svm, f1_score([row[2] for row in test], svm.predict(concat(store, test)), average="weighted")


def interpret(pickled: Path, vectors: Path, asked: list[list[str]]) -> list[tuple[Array, Array, list[list[str]]]]:
    """For each compound, the three likeliest relations, their probabilities, and the nearest training rows."""
    svm, train, words, sides = pickle.loads(pickled.read_bytes())
    store = KeyedVectors.load_word2vec_format(vectors, binary=True)
    x, known = concat(store, asked), concat(store, [[word] for word in words])
    scores = softmax(svm.decision_function(x), axis=1)
    # Each distinct word is multiplied once, which is several times quicker than a matrix of training features.
    modifiers, heads = np.hsplit(x, 2)
    dots = (known @ modifiers.T)[sides[0]] + (known @ heads.T)[sides[1]]
    cosines = np.ascontiguousarray(dots.T) / np.sqrt(np.square(known).sum(axis=1)[sides].sum(axis=0) + 1e-30)
    nearest = []
    for _ in range(3):
        nearest.append(cosines.argmax(axis=1))
        cosines[np.arange(len(x)), nearest[-1]] = -np.inf
    return [
        (svm.classes_[best], own[best], [train[i] for i in near])
        for own, best, near in zip(scores, np.argsort(-scores)[:, :3], np.transpose(nearest), strict=True)
    ]


def interpreting(shape: str, model: Path, pickled: Path, vectors: Path, asked: list[list[str]]) -> Row:
    own = program("nnc-interpret", "--model", model, "--vectors", vectors, *("\t".join(row[:2]) for row in asked))
    seconds, answers = timed(partial(interpret, pickled, vectors, asked))
    said = re.findall(r"relations: (\S+)", own.output)
    differing = np.mean([label != answer[0][0] for label, answer in zip(said, answers, strict=True)])
    shape, peer = f"{shape}, {len(asked):,} asked", "gensim and LinearSVC, after imports"
    return Row("`nnc-interpret`", shape, own, peer, seconds, agree("share of labels", float(differing), 0.01))


def whole_run(shape: str, data: Path, vectors: Path) -> Iterator[Row]:
    seconds, (store, svm, f1) = timed(partial(script, data, vectors))
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.nnc")
        own = program("nnc-classify", "--data", data, "--vectors", vectors, "--exact-keys", "--json", "--save", model)
        agreement = agree("F1", abs(json.loads(own.output)["weighted"]["f1"] - f1), 0.003)
        yield Row("`nnc-classify`", shape, own, "gensim and LinearSVC, after imports", seconds, agreement, 1)

        test = rows_of(data / "test.tsv")
        own = ours("model_answer", model=model, vectors=vectors, asked=data / "test.tsv", examples=0)
        seconds, _ = timed(lambda: svm.decision_function(concat(store, test[:1])))
        differing = np.mean(own.answers["labels"][0] != svm.decision_function(concat(store, test)).argmax(axis=1))
        yield Row(
            "A loaded SVM's answer", shape, own, "LinearSVC", seconds, agree("share of labels", differing, 0.01), 1
        )

        # The same contents as a model file: weights, the training rows, and two numbers for each word.
        train = rows_of(data / "train.tsv")
        words = sorted({word for row in train for word in row[:2]})
        contents, pickled, copy = (
            (svm, train, words, np.zeros((len(words), 2))),
            Path(folder, "model.pickle"),
            Path(folder, "copy.nnc"),
        )
        own = ours("model_save", model=model, copy=copy)
        seconds, _ = timed(lambda: pickled.write_bytes(pickle.dumps(contents)))
        yield Row(
            "Save a model", shape, own, "pickle", seconds, agree("bytes", copy.read_bytes() != model.read_bytes(), 0), 1
        )
        own = ours("model_load", model=model)
        seconds, loaded = timed(lambda: pickle.loads(pickled.read_bytes()))
        differing = np.mean(svm.classes_[own.answers["labels"][0].astype(int)] != [row[2] for row in loaded[1]])
        yield Row("Load a model", shape, own, "pickle", seconds, agree("training labels", differing, 0), 1)

        sides = np.searchsorted(words, [[row[side] for row in train] for side in (0, 1)])
        pickled.write_bytes(pickle.dumps((svm, train, words, sides)))
        for count in (1, 1000):
            yield interpreting(shape, model, pickled, vectors, test[:count])


@case
def classify() -> Iterator[Row]:
    yield from whole_run("the bundled sample", SAMPLE / "compounds", SAMPLE / "vectors.bin")
    yield from whole_run(
        "fine random", real_data("tratz/tratz2011_fine_grained_random"), real_data("vectors/tratz_words_300d.bin")
    )


@case
def compose() -> Iterator[Row]:
    phrases, vectors = (
        real_data("tratz/tratz2011_fine_grained_random/train.tsv"),
        real_data("vectors/tratz_words_300d.bin"),
    )
    with tempfile.TemporaryDirectory() as folder:

        def products() -> KeyedVectors:
            store = KeyedVectors.load_word2vec_format(vectors, binary=True)
            known = [(m, h) for m, h, _ in rows_of(phrases) if m in store and h in store and " " not in m + h]
            composed = KeyedVectors(store.vector_size)
            composed.add_vectors(
                [f"{m}_{h}" for m, h in known], store[[m for m, _ in known]] * store[[h for _, h in known]]
            )
            composed.save_word2vec_format(Path(folder, "peer.bin"), binary=True)
            return composed

        seconds, peer = timed(products)
        out = Path(folder, "own.bin")
        own = program(
            "nnc-compose",
            "--vectors",
            vectors,
            "--phrases",
            phrases,
            "--composer",
            "mult",
            "--skip-missing",
            "--out",
            out,
        )
        written = KeyedVectors.load_word2vec_format(out, binary=True)
        agreement = agree("vectors", np.abs(written[peer.index_to_key] - peer.vectors).max(), 1e-6)
        yield Row("`nnc-compose`", "14,369 phrases", own, "gensim and NumPy, after imports", seconds, agreement, 1)


@case
def compare() -> Iterator[Row]:
    def tests(paths: list[Path]) -> tuple[list[float], float, Array]:
        first, second = (rows_of(path)[1:] for path in paths)
        names = [[row[2] for row in first], [row[3] for row in first], [row[3] for row in second]]
        gold, a, b = np.unique(names, return_inverse=True)[1].reshape(3, -1)
        f1 = [f1_score(gold, said, average=average) for said in (a, b) for average in ("weighted", "macro")]
        return f1, paired(gold, a, b, exact=False), bootstrap(gold, a, b, macro_too=True)

    for rows, classes in [(200, 6), (3_700, 37)]:
        gold, *systems = noisy_systems(np.random.default_rng(0), rows, classes)
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, "first.tsv"), Path(folder, "second.tsv")]
            for path, said in zip(paths, systems, strict=True):
                lines = [f"m{i}\th{i}\tR{gold[i]}\tR{said[i]}\n" for i in range(rows)]
                path.write_text("".join(["modifier\thead\tgold\tpredicted\n", *lines]))
            own = program("nnc-compare", *paths, "--draws", "10000", "--json")
            seconds, (f1, _, _) = timed(partial(tests, paths))
        printed = [one[key] for one in json.loads(own.output)["systems"] for key in ("weighted_f1", "macro_f1")]
        check = agree("F1", np.abs(np.subtract(printed, f1)).max(), 1e-9)
        shape = f"{rows:,} rows, {classes} classes"
        yield Row("`nnc-compare`", shape, own, "statsmodels and NumPy, after imports", seconds, check)
