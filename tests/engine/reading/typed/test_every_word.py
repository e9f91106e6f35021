"""Each accepted word reads back as itself, in each notation."""

import json
import random

import pytest
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.reading.typed.reader import read_game
from wordle_coach.engine.reading.typed.tokens import scan
from wordle_coach.engine.rules import COLOURS, ROWS, Row, score


def spelled(row, symbols):
    return [symbols["BYG".index(tile)] for tile in row.pattern]


def cased(row):
    return "".join({"G": a.upper(), "Y": a, "B": "."}[t] for a, t in zip(*row, strict=True))


def each(form, between="\n"):
    return lambda rows: between.join(map(form, rows))


def grid(rows):
    return "\n".join(draw(row.pattern) for row in rows)


def share(rows):
    return f"Wordle {len(rows) if rows[-1].wins else 'X'}/6\n\n"


NOTATIONS = {
    "game string": each(str, " "),
    "letters": each(lambda row: f"{row.word} {row.pattern.lower()}", " "),
    "marks": each(lambda row: f"{row.word.upper()} {''.join(spelled(row, '.yg'))}"),
    "digits": each(lambda row: f"{row.word}: {''.join(spelled(row, '012'))}", ", "),
    "squares": each(lambda row: f"{row.word} {draw(row.pattern)}"),
    "names": each(lambda row: f"{row.word} {' '.join(map(COLOURS.get, row.pattern))}"),
    "capitals": each(lambda row: f"{row.word.upper()}={cased(row)}", " "),
    "tile by tile": each(lambda row: " ".join(map(str.__add__, row.word, draw(row.pattern)))),
    "JSON": lambda rows: json.dumps([{"guess": word, "result": tiles} for word, tiles in rows]),
    "share": lambda rows: share(rows) + each(lambda r: f"{draw(r.pattern)} >!{r.word}!<")(rows),
    "list beside a grid": lambda rows: f"{grid(rows)}\n{', '.join(row.word for row in rows)}",
}
# Words that are also a colour's name, a title, a key or a run of colours.
LOOK_ALIKES = """
amber black blank green white wrong guess words color score skill given grays greys games board
bobby boggy booby gobby gynny knock known oxbow xylyl crypt
""".split()  # noqa: SIM905


def misread(lexicon, notation, words):
    """The texts, of `words` six at a time, that do not read back. The last word is the answer."""
    for at in range(0, len(words), ROWS):
        played = words[at : at + ROWS]
        rows = tuple(Row(word, score(word, played[-1])) for word in played)
        draft = read_game(text := NOTATIONS[notation](rows), lexicon)
        if (draft.game.rows, draft.doubts, draft.pending) != (rows, (), ""):
            yield text


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_word(lexicon, notation):
    words = [*lexicon.pool().guesses]
    random.Random(notation).shuffle(words)
    assert [*misread(lexicon, notation, words)] == []


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_word_that_looks_like_something_else_in_every_row(lexicon, notation):
    others = ["crane", "moist", "bulky", "wedge", "vapor"]
    games = [[*others[:at], word, *others[at:]] for word in LOOK_ALIKES for at in range(ROWS)]
    assert [*misread(lexicon, notation, [word for game in games for word in game])] == []


def test_alone_every_word_is_one_word_to_the_grammar(lexicon):
    pool = lexicon.pool()
    tokens = scan("\n".join(pool.guesses), pool)
    assert [(token.kind, token.text) for token in tokens] == [("word", w) for w in pool.guesses]
