"""Drawn boards and simulated photos, for the picture reader's tests and benchmark."""

import io
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from wordle_coach.engine.rules import LENGTH, ROWS, Row


@dataclass(frozen=True)
class Look:
    page: str = "#ffffff"
    gray: str = "#787c7e"
    yellow: str = "#c9b458"
    green: str = "#6aaa64"
    outline: str = "#d3d6da"
    text: str = "#000000"  # of typed letters and captions
    ink: str = "#ffffff"  # of played letters
    empty: str | None = None  # the fill of unplayed tiles, if it is not the page's
    tile: int = 52  # pixels
    aspect: float = 1.0  # a tile's width over its height
    gap: float = 0.09  # this and the next two are in tiles
    corner: float = 0.0
    letter: float = 0.6
    font: Path | None = None  # None: Pillow's own
    lower_case: bool = False


LIGHT = Look()
DARK = Look("#121213", "#3a3a3c", "#b59f3b", "#538d4e", "#3a3a3c", "#ffffff")
LOOKS = {
    "light": LIGHT,
    "dark": DARK,
    "light contrast": Look(yellow="#85c0f9", green="#f5793a"),
    "dark contrast": Look("#121213", "#3a3a3c", "#85c0f9", "#f5793a", "#3a3a3c", "#ffffff"),
    "slate": Look("#ffffff", "#94a3b8", "#eab308", "#22c55e", "#e2e8f0", corner=0.08),
    "navy": Look("#0f172a", "#334155", "#eab308", "#22c55e", "#475569", "#ffffff", corner=0.08),
    "pastel": Look("#ffffff", "#a4aec4", "#f3c237", "#79b851", "#dee1e9", empty="#fbfcff"),
    "paper": Look(
        "#f0ead8", "#bbbbbb", "#ffd54f", "#81c784", "#ffffff", ink="#222222", empty="#fff"
    ),
    "neon": Look("#000000", "#555555", "#ffff00", "#00c000", "#808080", "#ffffff", ink="#000000"),
}


@cache
def _font(path: Path | None, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


def draw_board(
    rows: Sequence[Row],
    look: Look = LIGHT,
    pending: str = "",
    height: int = ROWS,
    keyboard: bool = True,
    caption: str = "Wordle",
    toast: str = "",
) -> Image.Image:
    """A screenshot. Rows without words make a share grid."""
    tall, wide = look.tile, round(look.tile * look.aspect)
    gap = round(look.gap * tall)
    left, top = 2 * wide, round(1.3 * tall)
    bottom = top + height * (tall + gap)
    size = 2 * left + LENGTH * (wide + gap) - gap, bottom + tall * (4 if keyboard else 1)
    picture = Image.new("RGB", size, look.page)
    pen = ImageDraw.Draw(picture)

    def box(x: float, y: float, w: float, h: float, fill: str, line: str | None = None) -> None:
        corners = round(x), round(y), round(x + w) - 1, round(y + h) - 1
        pen.rounded_rectangle(corners, round(look.corner * tall), fill, line, max(1, tall // 28))

    def write(x: float, y: float, text: str, colour: str, scale: float) -> None:
        bold = 0 if look.font else int(tall * scale / 28)
        pen.text(
            (x, y), text, colour, _font(look.font, round(tall * scale)), "mm", stroke_width=bold
        )

    write(size[0] / 2, top / 2, caption, look.text, 0.5)
    fills = {"B": look.gray, "Y": look.yellow, "G": look.green}
    lines = [*rows, Row(pending, ""), *[Row("", "")] * height][:height]
    for i, (word, pattern) in enumerate(lines):
        for j, letter in enumerate((word if look.lower_case else word.upper()).ljust(LENGTH)):
            x, y = left + j * (wide + gap), top + i * (tall + gap)
            if pattern:
                box(x, y, wide, tall, fills[pattern[j]])
            else:
                line = look.outline if letter == " " else "#878a8c"
                box(x, y, wide, tall, look.empty or look.page, line)
            write(
                x + wide / 2, y + tall / 2, letter, look.ink if pattern else look.text, look.letter
            )
    shown = {letter: fills[tile] for row in rows for letter, tile in zip(*row, strict=False)}
    for i, keys in enumerate(("qwertyuiop", "asdfghjkl", "<zxcvbnm>") if keyboard else ()):
        for j, key in enumerate(keys):
            x, y = size[0] / 2 + (j - len(keys) / 2) * wide * 0.88, bottom + (0.2 + 1.2 * i) * tall
            box(x, y, wide * 0.78, tall * 1.08, shown.get(key, look.outline))
            write(x + wide * 0.39, y + tall * 0.54, key.upper(), look.text, 0.35)
    if toast:
        box(size[0] / 2 - 0.75 * wide, top - 0.1 * tall, 1.5 * wide, 0.82 * tall, look.text)
        write(size[0] / 2, top + 0.3 * tall, toast, look.page, 0.28)
    return picture


def encoded(picture: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    picture.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def photograph(picture: Image.Image, rng: random.Random, tilt: float = 25) -> Image.Image:
    """The picture as a camera sees a screen: tilted by up to `tilt` degrees, and in poor light."""
    seen = _tilted(picture, rng, tilt).filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1.0)))
    ys, xs = np.ogrid[: seen.height, : seen.width]
    across, down = xs / seen.width - rng.random(), ys / seen.height - rng.random()
    glare = rng.uniform(0, 50) * np.exp(-12 * (across**2 + down**2))
    moire = 1 + rng.uniform(0, 0.04) * np.sin(xs * rng.uniform(0.3, 1) + ys * rng.uniform(0.3, 1))
    cast = np.array([rng.uniform(0.78, 1) for _ in "RGB"], np.float32)
    light = np.asarray(seen) * cast * moire[..., None].astype(np.float32)
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(light.shape, np.float32)
    return Image.fromarray(np.clip(light + glare[..., None] + 3 * noise, 0, 255).astype(np.uint8))


def _tilted(picture: Image.Image, rng: random.Random, tilt: float) -> Image.Image:
    """Tipped about any line in its plane and turned, from 1.5 times its length away."""
    tip, about = math.radians(rng.uniform(tilt / 3, tilt)), rng.uniform(0, 2 * math.pi)
    turn = math.radians(rng.uniform(-tilt, tilt))

    def spin(angle: float) -> np.ndarray:
        cos, sin = math.cos(angle), math.sin(angle)
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])

    width, height = picture.size
    lean = np.array(
        [[math.cos(tip), 0, 0], [0, 1, 0], [math.sin(tip) / 1.5 / max(picture.size), 0, 1]]
    )
    centre = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    view = spin(turn - about) @ lean @ spin(about) @ centre
    corners = view @ np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
    low, high = (corners[:2] / corners[2]).min(1) - 20, (corners[:2] / corners[2]).max(1) + 20
    back = np.linalg.inv(np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ view)
    return picture.transform(
        (int(high[0] - low[0]), int(high[1] - low[1])),
        Image.Transform.PERSPECTIVE,
        (back / back[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BICUBIC,
        fillcolor=(rng.randint(30, 200), rng.randint(30, 160), rng.randint(30, 140)),
    )
