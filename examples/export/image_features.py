#!/usr/bin/env python3
"""Export ResNet features for a folder that holds one sub-folder of images per word.

Writes <word>.npy for each: float32, images x channels, with the images in file-name order.

example: image_features.py pictures --out features
"""

import argparse
import os
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

BATCH_IMAGES = 8
SUFFIXES = {".bmp", ".gif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}


def visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def find_images(root: Path) -> dict[str, list[Path]]:
    images: dict[str, list[Path]] = {}
    for folder in filter(Path.is_dir, visible(root)):
        for path in visible(folder):
            if path.suffix.lower() in SUFFIXES:
                images.setdefault(folder.name, []).append(path)
            else:
                print(f"skipped {path}: not an image file", file=sys.stderr)
        if folder.name not in images:
            print(f"skipped {folder}: no images", file=sys.stderr)
    if not images:
        raise ValueError(f"{root}: no images; expected a sub-folder per word, as in {root / 'dog' / '1.jpg'}")
    return images


def load_image(path: Path) -> Image.Image:
    try:
        with Image.open(path) as file:
            image = ImageOps.exif_transpose(file)
            if image.mode.startswith("I;16"):  # Pillow would clip 16-bit grey to white.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGBA")
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError(f"{path}: {error}") from error
    # Transparent pixels are usually stored as black, which would hide a line drawing.
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def export(images: dict[str, list[Path]], out: Path, model_name: str, *, unpooled: bool) -> None:
    # These take seconds to import, which --help and input errors should not wait for.
    import torch
    from transformers import AutoImageProcessor, AutoModel

    processor = AutoImageProcessor.from_pretrained(model_name)
    model = AutoModel.from_pretrained(model_name).float().eval()
    out.mkdir(parents=True, exist_ok=True)
    for word, paths in images.items():
        batches = []
        for start in range(0, len(paths), BATCH_IMAGES):
            inputs = processor([load_image(path) for path in paths[start : start + BATCH_IMAGES]], return_tensors="pt")
            with torch.inference_mode():
                maps = model(**inputs).last_hidden_state
            if maps.ndim != 4:
                raise ValueError(f"{model_name} gives no feature maps; use a convolutional model such as a ResNet")
            batches.append((maps.permute(0, 2, 3, 1) if unpooled else maps.mean(dim=(2, 3))).numpy())
        partial = out / f"{word}.{os.getpid()}.tmp"
        try:
            with partial.open("wb") as file:
                np.save(file, np.ascontiguousarray(np.concatenate(batches)))
            partial.replace(out / f"{word}.npy")
        finally:
            partial.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pictures", type=Path, metavar="DIR", help="a folder with a sub-folder of images per word")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for the .npy files")
    parser.add_argument("--model", default="microsoft/resnet-50", help="default: %(default)s")
    parser.add_argument("--unpooled", action="store_true", help="keep the last map: images x 7 x 7 x channels")
    args = parser.parse_args()

    images = find_images(args.pictures)
    export(images, args.out, args.model, unpooled=args.unpooled)
    print(f"{args.out}: {len(images)} words, {sum(map(len, images.values()))} images")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"image_features.py: {error}")
