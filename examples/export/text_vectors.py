#!/usr/bin/env python3
"""Export vectors for words and phrases from a Hugging Face encoder, as word2vec binary.

An input is a list (a word or phrase a line) or a compound table. The program nnc-words reads
them, so build it first (./run build) or have it on the PATH. A space in a phrase becomes `_` in the output.

example: text_vectors.py compounds/*.tsv words.txt --dimension 96 --unit --out vectors.bin
"""

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
BATCH_TOKENS = 1024
BUILT_PROGRAMS = Path(__file__).resolve().parents[2] / "build" / "bin"
# Each pooling that this script runs, and the flag by which a sentence-transformers model declares it.
POOLINGS = {"mean": "mean_tokens", "cls": "cls_token", "max": "max_tokens", "lasttoken": "lasttoken"}


def read_phrases(inputs: list[Path], options: list[str]) -> list[str]:
    """Return what nnc-words lists, so that a table means here what it means to every program."""
    program = shutil.which("nnc-words") or shutil.which("nnc-words", path=BUILT_PROGRAMS)
    if program is None:
        raise ValueError("nnc-words reads the input, but is not built; run ./run build")
    listed = subprocess.run([program, *options, "--", *inputs], capture_output=True, check=False)
    if listed.returncode != 0:
        raise ValueError(listed.stderr.decode(errors="replace").strip())
    # `red_car` and `red car` share a key, so they must be one entry.
    phrases = (" ".join(line.replace("_", " ").split()) for line in listed.stdout.decode().split("\n"))
    return list(dict.fromkeys(filter(None, phrases)))


def declared_pooling(model_name: str) -> str:
    """Return the pooling of a sentence-transformers model, or the mean for a model that declares none."""
    from transformers.utils import cached_file

    listing = cached_file(model_name, "modules.json", _raise_exceptions_for_missing_entries=False)
    pooling = "mean"
    for module in json.loads(Path(listing).read_bytes()) if listing else []:
        kind = module["type"].rpartition(".")[2]
        if kind == "Pooling":
            config = json.loads(Path(str(cached_file(model_name, f"{module['path']}/config.json"))).read_bytes())
            names = {f"pooling_mode_{flag}": name for name, flag in POOLINGS.items()}
            flags = [names.get(key, key) for key, on in config.items() if key.startswith("pooling_mode_") and on]
            pooling = str(config.get("pooling_mode") or " and ".join(flags))
        # Normalize changes only a vector's length, which --unit sets.
        if kind not in ("Transformer", "Pooling", "Normalize") or pooling not in POOLINGS:
            step = pooling if kind == "Pooling" else kind
            raise ValueError(f"{model_name} pools by {step}, which this script does not run; choose a --pooling")
    return pooling


def encode(phrases: list[str], model_name: str, pooling: str | None) -> Matrix:
    # These take seconds to import, which --help and input errors should not wait for.
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model_name)
    model = AutoModel.from_pretrained(model_name).float().eval()
    is_clip = model.config.model_type == "clip"
    if model.main_input_name != "input_ids" or (hasattr(model, "vision_model") and not is_clip):
        raise ValueError(f"{model_name} is not a text encoder or CLIP")
    encoder = model.text_model if is_clip else model.get_encoder() if model.config.is_encoder_decoder else model
    # A model that reads from left to right has seen nothing else at its first token.
    if pooling == "cls" and tokenizer.cls_token is None:
        raise ValueError(f"{model_name} has no CLS token, so its first token does not stand for the phrase")
    pooling = pooling or ("projection" if is_clip else declared_pooling(model_name))
    poolers: dict[str, Callable[[Any], Any]] = {
        "mean": lambda output: output.last_hidden_state.mean(dim=1),
        "cls": lambda output: output.last_hidden_state[:, 0],
        "max": lambda output: output.last_hidden_state.amax(dim=1),
        "lasttoken": lambda output: output.last_hidden_state[:, -1],
        "projection": lambda output: model.text_projection(output.pooler_output),
    }
    tokens = tokenizer(phrases)["input_ids"]
    order = sorted(range(len(phrases)), key=lambda row: len(tokens[row]))
    if len(tokens[order[-1]]) > tokenizer.model_max_length:
        raise ValueError(f"too long for {model_name}: {phrases[order[-1]][:60]}...")

    batches = []
    # A batch holds phrases of one length, so there is no padding to compute or to mask.
    for length, group in itertools.groupby(order, key=lambda row: len(tokens[row])):
        rows, size = list(group), max(1, BATCH_TOKENS // length)
        for start in range(0, len(rows), size):
            with torch.inference_mode():
                output = encoder(input_ids=torch.tensor([tokens[row] for row in rows[start : start + size]]))
                batches.append(poolers[pooling](output).numpy())
    vectors: Matrix = np.concatenate(batches)[np.argsort(order)]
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
    parser.add_argument("--columns", metavar="ROLE=COLUMN,...", help="as in the programs, such as compound=1")
    parser.add_argument("--separator", help="tab, space or one character (default: told from the content)")
    parser.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether the first row is a header")
    parser.add_argument("--pooling", choices=POOLINGS, help="default: the model's own, or else the mean")
    parser.add_argument("--centre", action="store_true", help="subtract the mean vector")
    parser.add_argument("--dimension", type=int, metavar="N", help="centre, and reduce to N dimensions by PCA")
    parser.add_argument("--unit", action="store_true", help="finally, scale each vector to length 1")
    args = parser.parse_args()

    options = [f"--{name}={value}" for name in ("export", "columns", "separator") if (value := getattr(args, name))]
    if args.header is not None:
        options.append("--header" if args.header else "--no-header")
    phrases = read_phrases(args.inputs, options)
    if not phrases:
        raise ValueError("the input holds no words")
    if args.out.is_dir() or (args.out.exists() and any(map(args.out.samefile, args.inputs))):
        raise ValueError(f"{args.out}: --out is a folder or one of the inputs")
    args.out.parent.mkdir(parents=True, exist_ok=True)
    vectors = encode(phrases, args.model, args.pooling)
    vectors = transform(vectors, centre=args.centre, dimension=args.dimension, unit=args.unit)
    write_word2vec(args.out, phrases, vectors)
    print(f"{args.out}: {len(phrases)} vectors of {vectors.shape[1]} dimensions")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"text_vectors.py: {' '.join(str(error).split())}")
