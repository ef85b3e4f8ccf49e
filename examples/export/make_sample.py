#!/usr/bin/env python3
"""Do the steps that are particular to the bundled sample; examples/data/README.md has the commands."""

import argparse
import re
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import text_vectors

DATA = Path(__file__).resolve().parent.parent / "data"
NOUNS, ADJECTIVES = 3500, 900
# The documentation's examples, which are in no table so that they are new to a trained model.
UNSEEN = ["olive oil", "beach house"]
IMAGE_DIMENSION = 64
RAW_FEATURE_WORDS = ["banana", "bread", "cherry", "mushroom", "soup", "train"]


def list_words(wordnet: Path) -> None:
    """Print the nouns and adjectives with the highest WordNet sense counts."""
    # Any of these words can turn up in a demo as a nearest neighbour, so slurs stay out.
    slur = re.compile(r"\|.*(ethnic slur|offensive (term|name|slang)|insulting terms|person with dark skin)")
    synsets = (wordnet / "data.noun").read_text(encoding="utf-8").splitlines()
    slurs = {word.lower() for line in synsets if slur.search(line) for word in line.split("|")[0].split()}

    nouns: Counter[str] = Counter()
    adjectives: Counter[str] = Counter()
    by_sense_type = {"1": nouns, "3": adjectives, "5": adjectives}
    for line in (wordnet / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        key, _, count = line.split()
        lemma, sense = key.split("%")
        if lemma.isalpha() and len(lemma) > 2 and lemma not in slurs and sense[0] in by_sense_type:
            by_sense_type[sense[0]][lemma] += int(count)
    common = [word for word, _ in nouns.most_common(NOUNS) + adjectives.most_common(ADJECTIVES)]
    print(*common, *UNSEEN, *" ".join(UNSEEN).split(), sep="\n")


def sort_pictures(clipart: Path, out: Path) -> None:
    """Copy the pictures that pictures.tsv names into a folder per word."""
    for line in (DATA / "pictures.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        word, picture = line.split("\t")
        (out / word).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(clipart / picture, out / word / picture.replace("/", "-"))


def reduce_features(features: Path) -> None:
    """Write images.bin and image_features/ from the output of image_features.py."""
    paths = sorted(features.glob("*.npy"))
    means = np.stack([np.load(path).mean(axis=0) for path in paths])
    vectors = text_vectors.transform(means, centre=True, dimension=IMAGE_DIMENSION, unit=True)
    text_vectors.write_word2vec(DATA / "images.bin", [path.stem for path in paths], vectors)
    (DATA / "image_features").mkdir(exist_ok=True)
    for word in RAW_FEATURE_WORDS:
        shutil.copyfile(features / f"{word}.npy", DATA / "image_features" / f"{word}.npy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("words", help=list_words.__doc__).add_argument("wordnet", type=Path)
    pictures = steps.add_parser("pictures", help=sort_pictures.__doc__)
    pictures.add_argument("clipart", type=Path)
    pictures.add_argument("out", type=Path)
    steps.add_parser("images", help=reduce_features.__doc__).add_argument("features", type=Path)
    args = parser.parse_args()

    if args.step == "words":
        list_words(args.wordnet)
    elif args.step == "pictures":
        sort_pictures(args.clipart, args.out)
    else:
        reduce_features(args.features)


if __name__ == "__main__":
    main()
