#!/usr/bin/env python3
"""Export vectors for words and phrases from a Hugging Face encoder, as word2vec binary.

An input is a list (a word or phrase a line) or a compound table (modifier, head, ...), which is
tab-separated or named .csv. A space in a phrase becomes `_` in the output.

example: text_vectors.py compounds/*.tsv words.txt --dimension 96 --unit --out vectors.bin
"""

import argparse
import csv
import itertools
import os
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
BATCH_TOKENS = 1024


def clean(text: str) -> str:
    # `red_car` and `red car` share a key, so they must be one entry.
    return " ".join(text.replace("_", " ").split())


def read_phrases(path: Path, export: str) -> list[str]:
    """Return a list's entries, or what `export` selects from a table's rows."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\ufffd" in text or "\0" in text:
        raise ValueError(f"{path}: not UTF-8 text (spreadsheets often save UTF-16)")
    lines = text.split("\n")
    if path.suffix.lower() != ".csv" and not any("\t" in line.strip() for line in lines):
        return [clean(line) for line in lines if clean(line)]

    delimiter = max("\t,;", key=text.count) if path.suffix.lower() == ".csv" else "\t"
    rows = [[clean(cell) for cell in next(csv.reader([line], delimiter=delimiter))] for line in lines]
    start, columns = 0, [0, 1]
    for number, row in enumerate(rows, 1):
        names = [cell.lower() for cell in row]
        if "modifier" in names and "head" in names:
            start, columns = number, [names.index("modifier"), names.index("head")]
            break

    phrases: list[str] = []
    for number, row in enumerate(rows[start:], start + 1):
        if not any(row):
            continue
        pair = [row[column] for column in columns if column < len(row) and row[column]]
        if len(pair) < 2:
            raise ValueError(f"{path}:{number}: expected a modifier and a head")
        if export != "compounds":
            phrases += pair
        if export != "constituents":
            phrases.append(" ".join(pair))
    return phrases


def encode(phrases: list[str], model_name: str, pooling: str) -> Matrix:
    # These take seconds to import, which --help and input errors should not wait for.
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model_name)
    model = AutoModel.from_pretrained(model_name).float().eval()
    encoder = model.get_encoder() if model.config.is_encoder_decoder else model
    tokens = tokenizer(phrases)["input_ids"]
    order = sorted(range(len(phrases)), key=lambda row: len(tokens[row]))
    if len(tokens[order[-1]]) > tokenizer.model_max_length:
        raise ValueError(f"too long for {model_name}: {phrases[order[-1]][:60]}...")

    vectors = np.empty((len(phrases), model.config.hidden_size), np.float32)
    # A batch holds phrases of one length, so there is no padding to compute or to mask.
    for length, group in itertools.groupby(order, key=lambda row: len(tokens[row])):
        rows, size = list(group), max(1, BATCH_TOKENS // length)
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            with torch.inference_mode():
                states = encoder(input_ids=torch.tensor([tokens[row] for row in batch])).last_hidden_state
            vectors[batch] = (states[:, 0] if pooling == "cls" else states.mean(dim=1)).numpy()
    return vectors


def transform(vectors: Matrix, *, centre: bool, dimension: int | None, unit: bool) -> Matrix:
    """Centre, project on the leading principal components and scale, in that order."""
    result = vectors.astype(np.float64)
    if centre or dimension is not None:
        result -= result.mean(axis=0)
    if dimension is not None:
        rank = min(len(result) - 1, result.shape[1])
        if not 1 <= dimension <= rank:
            raise ValueError(f"cannot reduce to {dimension} dimensions: these vectors span at most {rank}")
        axes = np.linalg.svd(result, full_matrices=False)[2][:dimension]
        # An axis's sign is arbitrary; fixing it makes the output agree across LAPACK builds.
        axes *= np.sign(axes[np.arange(dimension), np.abs(axes).argmax(axis=1)])[:, None]
        result = result @ axes.T
    if unit:
        result /= np.maximum(np.linalg.norm(result, axis=1, keepdims=True), 1e-30)
    return result.astype(np.float32)


def write_word2vec(path: Path, phrases: list[str], vectors: Matrix) -> None:
    partial = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with partial.open("wb") as file:
            file.write(f"{len(phrases)} {vectors.shape[1]}\n".encode())
            for phrase, vector in zip(phrases, vectors.astype("<f4"), strict=True):
                file.write(phrase.replace(" ", "_").encode() + b" " + vector.tobytes() + b"\n")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("inputs", nargs="+", type=Path, metavar="FILE", help="lists or compound tables")
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help="the vector file to write")
    parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2", help="default: %(default)s")
    parser.add_argument(
        "--export",
        choices=["constituents", "compounds", "both"],
        default="both",
        help="what to take from a table (default: %(default)s)",
    )
    parser.add_argument("--pooling", choices=["mean", "cls"], default="mean", help="default: %(default)s")
    parser.add_argument("--centre", action="store_true", help="subtract the mean vector")
    parser.add_argument("--dimension", type=int, metavar="N", help="centre, and reduce to N dimensions by PCA")
    parser.add_argument("--unit", action="store_true", help="finally, scale each vector to length 1")
    args = parser.parse_args()

    phrases = list(dict.fromkeys(phrase for path in args.inputs for phrase in read_phrases(path, args.export)))
    if not phrases:
        raise ValueError("the input holds no words")
    if args.out.is_dir() or any(args.out.resolve() == path.resolve() for path in args.inputs):
        raise ValueError(f"{args.out}: --out is a folder or one of the inputs")
    args.out.parent.mkdir(parents=True, exist_ok=True)
    vectors = encode(phrases, args.model, args.pooling)
    vectors = transform(vectors, centre=args.centre, dimension=args.dimension, unit=args.unit)
    write_word2vec(args.out, phrases, vectors)
    print(f"{args.out}: {len(phrases)} vectors of {vectors.shape[1]} dimensions")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"text_vectors.py: {error}")
