"""The whole grounding study, as a process, against a few of the fits that it is made of."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from harness import Row, agree, case, program, real_data, timed
from problems import tratz
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC


@case
def study() -> Iterator[Row]:
    """FullAdd's observed vectors are random, which costs its regression what real ones do."""
    vectors = real_data("vectors/tratz_words_300d.bin")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parts = [path.read_text().splitlines() for path in real_data("tratz").glob("*_random/*.tsv")]
        keys = sorted({"_".join(row.split("\t")[:2]).replace(" ", "_") for part in parts for row in part})
        phrases = KeyedVectors(384)
        phrases.add_vectors(keys, np.random.default_rng(0).normal(size=(len(keys), 384)) / 384**0.5)
        phrases.save_word2vec_format(folder / "phrases.bin", binary=True)
        own = program(
            "nnc-grounding-study",
            *("--data", real_data("tratz"), "--vectors", vectors, "--phrase-vectors", folder / "phrases.bin"),
            *("--images", real_data("images/lvis_clip_512d.npy"), "--imagenet", real_data("imagenet")),
            *(
                "--concreteness",
                real_data("ratings/Concreteness_ratings_Brysbaert_et_al_BRM.txt"),
                "--out",
                folder / "out",
            ),
        )
        rows = [line.split(",") for line in (folder / "out/table4b.csv").read_text().splitlines()]
    own_f1 = next(float(row[1]) for row in rows if row[0] == "fine random")

    both = tratz("fine", "reference", ("train", "test"))
    train = len(tratz("fine", "reference").labels)
    matrix, labels = both.matrix, both.labels
    seconds, model = timed(lambda: LinearSVC(C=0.5, dual=True).fit(matrix[:train], labels[:train]))
    f1 = 100 * f1_score(labels[train:], model.predict(matrix[train:]), average="weighted")
    check = agree("F1 on fine random", abs(own_f1 - f1), 0.2)
    peer = "3 times one LinearSVC fit (dual) on fine random"
    yield Row("Grounding study, Tables 1 to 6 and 8", "Tratz, 8 configurations", own, peer, 3 * seconds, check, 1)
