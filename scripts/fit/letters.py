"""Train the picture reader's letter network on tiles rendered from open fonts.

    python -m scripts.fit.letters FONT_FOLDER

The fonts are those of these Debian packages:

    fonts-cabin fonts-cantarell fonts-clear-sans fonts-comfortaa fonts-comic-neue fonts-dejavu
    fonts-firacode fonts-hack fonts-inconsolata fonts-inter fonts-jetbrains-mono fonts-karla
    fonts-lato fonts-league-mono fonts-league-spartan fonts-liberation2 fonts-manrope
    fonts-open-sans fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted fonts-urw-base35

No real picture is used. It takes a few minutes on one core.
"""

import argparse
import io
import math
import random
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from wordle_coach.engine.reading.picture import glyphs
from wordle_coach.engine.reading.picture.glyphs import FACE, SYMBOLS, Layers
from wordle_coach.engine.reading.picture.pixels import Labels, Reals

HIDDEN = (256, 128)
BATCH = 256
CANVAS = 64  # pixels across a tile as drawn, before it is worn down
SHARES = [6] * 26 + [1] * 26 + [2] * 10 + [1, 8]  # of SYMBOLS: boards are mostly in capitals
UNFIT = re.compile(
    r"italic|oblique|thin|hairline|light|math|tamil|symbol|D050000L|Z003|it\.|\[", re.IGNORECASE
)
HELD_OUT = ("Cantarell", "Hack", "Manrope")  # families kept back to measure on


def find_fonts(folder: Path) -> dict[str, list[Path]]:
    """Upright faces by family, so that a family with many weights does not crowd out the rest."""
    families: dict[str, list[Path]] = {}
    for path in sorted(folder.rglob("*.[ot]tf")):
        if not UNFIT.search(path.name):
            families.setdefault(re.split(r"[-_.]", path.name)[0], []).append(path)
    return families


@cache
def stencil(font: Path, text: str) -> Image.Image:
    """`text` in white on black, with capitals half as high as the canvas."""
    _, top, _, bottom = ImageFont.truetype(font, 100).getbbox("H")
    sized = ImageFont.truetype(font, round(50 * CANVAS / (bottom - top)))
    canvas = Image.new("L", (CANVAS * 2, CANVAS * 2))
    ImageDraw.Draw(canvas).text((CANVAS, CANVAS * 1.25), text, 255, sized, "ms")
    return canvas


def junk(rng: random.Random) -> str:
    """Something that is no single letter: a sign, or part of a toast's text."""
    if rng.random() < 0.4:
        return rng.choice("#%&*+=<>@?~")
    return "".join(rng.choices(SYMBOLS[:52], k=rng.randint(3, 5)))


def posed(letter: Image.Image, size: float, rng: random.Random) -> Image.Image:
    """The letter on a tile's face: scaled by `size`, stretched, slanted and off centre."""
    if rng.random() < 0.3:
        cut = rng.randint(60, 190)  # blurring and cutting makes strokes bolder or thinner
        ramp = [min(255, max(0, 128 + 4 * (level - cut))) for level in range(256)]
        letter = letter.filter(ImageFilter.BoxBlur(1.5)).point(ramp)
    a, e = math.exp(rng.gauss(0, 0.13)) / size, 1 / size
    b, d = rng.gauss(0, 0.07) / size, rng.gauss(0, 0.04) / size
    x, y = CANVAS / 2 + rng.gauss(0, 2), CANVAS / 2 + rng.gauss(0, 2)
    matrix = (a, b, CANVAS - a * x - b * y, d, e, CANVAS - d * x - e * y)
    size_out = (CANVAS, CANVAS)
    return letter.transform(size_out, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)


def worn(face: Image.Image, size: float, rng: random.Random) -> tuple[Reals, float]:
    """The face after a small screen, a lens and JPEG, and the brightness of its fill."""
    height = math.exp(rng.uniform(math.log(5.5), math.log(22)))  # of the letter, in pixels
    across = round(height * 2 / size)
    small = face.resize((across, across), Image.Resampling.BOX)
    if rng.random() < 0.6:
        small = small.filter(ImageFilter.GaussianBlur(height * rng.uniform(0.02, 0.17)))
    fill, contrast = rng.uniform(40, 150), rng.uniform(60, 190)
    if rng.random() < 0.25:  # a camera's sharpening
        small = small.filter(ImageFilter.UnsharpMask(height * 0.2, rng.randint(40, 150), 0))
    light = (np.asarray(small) / 255) ** math.exp(rng.gauss(-0.1, 0.25)) * contrast + fill
    noise = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(0, 5), light.shape)
    small = Image.fromarray(np.clip(light + noise, 0, 255).astype(np.uint8))
    if rng.random() < 0.5:
        small.save(saved := io.BytesIO(), "JPEG", quality=rng.randint(25, 90))
        small = Image.open(saved)
    return np.asarray(small.resize((FACE, FACE), Image.Resampling.BICUBIC), np.float32), fill


def samples(families: list[list[Path]], count: int, rng: random.Random) -> tuple[Reals, Labels]:
    found = np.empty((count, glyphs.WIDTH * glyphs.HEIGHT), np.float32)
    labels: list[int] = []
    junks = [junk(rng) for _ in range(40)]
    while len(labels) < count:
        [symbol] = rng.choices(SYMBOLS, SHARES)
        text = rng.choice(junks) if symbol == "?" else symbol
        size = rng.uniform(0.6, 1.35) / max(1, len(text) / 2)
        face = posed(stencil(rng.choice(rng.choice(families)), text), size, rng)
        glyph = glyphs.find_mark(*worn(face, size, rng)).glyph
        if glyph is not None:
            found[len(labels)] = glyph
            labels.append(SYMBOLS.index(symbol))
    return found, np.array(labels)


def gradients(layers: Layers, inputs: Reals, labels: Labels) -> list[Reals]:
    """Of the cross-entropy, for each layer's weights and then its biases."""
    *values, log_chances = glyphs.activations(layers, inputs)
    error = np.exp(log_chances)
    error[np.arange(len(labels)), labels] -= 1
    error /= len(labels)
    found: list[Reals] = []
    for depth in reversed(range(len(layers))):
        found = [values[depth].T @ error, error.sum(0), *found]
        if depth:
            error = (error @ layers[depth][0].T) * (values[depth] > 0)
    return found


def train(inputs: Reals, labels: Labels, epochs: int) -> Layers:
    """AdamW with a cosine schedule, dropping a few pixels of each sample."""
    rng = np.random.default_rng(0)
    layers = [
        (rng.normal(0, math.sqrt(2 / m), (m, n)).astype(np.float32), np.zeros(n, np.float32))
        for m, n in pairwise((inputs.shape[1], *HIDDEN, len(SYMBOLS)))
    ]
    arrays = [array for layer in layers for array in layer]
    means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
    steps = epochs * len(labels) // BATCH
    for step in range(steps):
        rate = 1e-3 * min(1, step / 300) * (1 + math.cos(math.pi * step / steps))
        batch = rng.integers(len(labels), size=BATCH)
        seen = inputs[batch] * (rng.random((BATCH, inputs.shape[1]), np.float32) > 0.05)
        slopes = gradients(layers, seen, labels[batch])
        for array, mean, square, slope in zip(arrays, means, squares, slopes, strict=True):
            slope += 1e-12  # keeps idle units' averages clear of denormals, which are slow
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            array -= rate * (mean / (np.sqrt(square) + 1e-7) + 0.1 * array)
    return layers


def report(layers: Layers, inputs: Reals, labels: Labels) -> None:
    capitals = labels < 26
    scores = glyphs.activations(layers, inputs[capitals])[-1][:, glyphs.UPPER]
    right = scores.argmax(1) == labels[capitals]
    confident = np.exp(scores.max(1)) > 0.99 * np.exp(scores).sum(1)
    print(f"Worn capitals of unseen families: {right.mean():.2%} of {len(right)} right")
    print(f"The {confident.mean():.0%} given over 0.99: {right[confident].mean():.2%} right")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the picture reader's letter network.")
    parser.add_argument("fonts", type=Path, help="a folder, searched for .ttf and .otf files")
    parser.add_argument("--samples", type=int, default=200_000)
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--out", type=Path, default=glyphs.WEIGHTS)
    options = parser.parse_args()
    families, rng = find_fonts(options.fonts), random.Random(0)
    unseen = [families.pop(name) for name in HELD_OUT if name in families]
    if not families or not unseen:
        parser.error("too few fonts in that folder; docs/pictures.md lists those to install")
    print(f"Training on {len(families)} families: {', '.join(families)}")
    layers = train(*samples(list(families.values()), options.samples, rng), options.epochs)
    report(layers, *samples(unseen, 6000, rng))
    with options.out.open("wb") as file:
        for array in (array for layer in layers for array in layer):
            np.save(file, array.astype(np.float16))


if __name__ == "__main__":
    main()
