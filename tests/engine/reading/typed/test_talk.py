"""Talk before, between and after real rows never changes the game in silence."""

import random

import pytest
from wordle_coach.engine.checking.problems import find_problems
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.reading.typed.reader import read_game
from wordle_coach.engine.rules import Row, score

# Invented. {w} is any word, {W} one in capitals, {p} any colours and {n} a number.
TALK = """
morning!|ugh|thanks coach|that was rough|any ideas?|brain is mush|so close|tough one today
on the train home|coffee first, puzzle after|James says hello|lunch break, quick game|so close.....
my wife plays hard mode|is hard mode worth it?|hard mode sucks|Dave swears by hard mode
I tried hard mode last year|should I switch to hard mode?|her mode: hard|normal mode is for babies
my friend got wordle {n} days ago|I have played wordle {n} times|we are #{n} in the queue
wordle {n} was awful|my streak is {n}|my brother got Wordle {n} 3/6 last week|room {n} is cold
yesterday's answer was {w}|Yesterday, the answer was {W}|I bet the answer is {w}
the answer was {w} last Monday|is the answer {w}?|I hope the answer is not {W}|her answer: {w}
thinking of {W}|what about {w}?|I nearly typed {w}|my sister played {W}|I usually open with {W}
rather than {W}|maybe {w} or {w}|I hate the word {w}|torn between {W} and {W}|{w} would be funny
{W} is my lucky word|never heard of {w}|{w}, {w} and {w} all came to mind|liked {W} more
sorry I meant {p}|no wait, it should be {p}|oops, wrong, {p}|I think {p}|my wife got {w} {p}
if {w} comes back {p} I quit|yesterday {w} gave {p}|Dave played {W} {p}|I was hoping for {p}
my wife: hard mode|tomorrow, hard mode!|my best ever: Wordle {n}|Dad says: the answer is {w}
the grass is green|my shirt is yellow|gray skies today|only one green, awful|I love those greens
"""
LINES = [line for lines in TALK.strip().split("\n") for line in lines.split("|")]
SPELLED = {"B": "gray ", "Y": "yellow ", "G": "green "}


def cased(row):
    return "".join({"G": a.upper(), "Y": a, "B": "."}[t] for a, t in zip(*row, strict=True))


def each(form):
    return lambda rows: [form(row) for row in rows]


def grid(rows):
    return "\n".join(draw(row.pattern) for row in rows)


LAYOUTS = {
    "game string": each(str),
    "letters": each(lambda row: f"{row.word} {row.pattern.lower()}"),
    "squares after": each(lambda row: f"{row.word.upper()} {draw(row.pattern)}"),
    "squares before": each(lambda row: f"{draw(row.pattern)} {row.word}"),
    "names": each(lambda row: f"{row.word}: {''.join(map(SPELLED.get, row.pattern)).strip()}"),
    "case": each(lambda row: f"{row.word.upper()}={cased(row)}"),
    "list in a line": lambda rows: [grid(rows), ", ".join(row.word for row in rows)],
    "list in a column": lambda rows: [grid(rows), *(row.word.upper() for row in rows)],
}


def talk(rng, words):
    parts = rng.choice(LINES).split("{")
    fill = {
        "w": lambda: rng.choice(words),
        "W": lambda: rng.choice(words).upper(),
        "p": lambda: score(rng.choice(words), rng.choice(words)),
        "n": lambda: str(rng.choice([2, 5, 12, 300, 1500])),
    }
    return parts[0] + "".join(fill[part[0]]() + part[2:] for part in parts[1:])


def messages(layout, words, seed):
    """Real rows, and a text with talk among them."""
    rng = random.Random(f"{layout} {seed}")
    while True:
        answer, *guesses = rng.sample(words, rng.randint(3, 5))
        rows = tuple(Row(word, score(word, answer)) for word in guesses)
        parts = LAYOUTS[layout](rows)
        for _ in range(rng.randint(1, 3)):
            parts.insert(rng.randint(0, len(parts)), talk(rng, words))
        joints = ["\n"] if "list" in layout else ["\n", "\n", ". ", ", ", " "]
        yield rows, "".join(part + rng.choice(joints) for part in parts)


def outcome(text, rows, lexicon):
    try:
        draft = read_game(text, lexicon)
    except UnreadableError:
        return "problem"
    if draft.doubts:
        return "problem"
    if (str(draft.game), draft.answer) == (" ".join(map(str, rows)), ""):
        return "same"
    return "problem" if any(p.fatal for p in find_problems(draft.game, lexicon)) else "misread"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_game_is_the_same_or_comes_with_a_problem(lexicon, layout):
    pool = lexicon.pool()
    made = messages(layout, pool.guesses[::5], seed=1)
    cases = [next(made) for _ in range(150)]
    results = {text: outcome(text, rows, lexicon) for rows, text in cases}
    assert [text for text, result in results.items() if result == "misread"] == []


@pytest.mark.parametrize(
    ("text", "game", "pending"),
    [
        ("about bbbbb mince", "about:BBBBB", "mince"),
        ("other ybbbb slate", "other:YBBBB", "slate"),
        ("would bbbbb crane", "would:BBBBB", "crane"),
    ],
)
def test_no_word_is_taken_for_talk_because_of_what_it_means(lexicon, text, game, pending):
    draft = read_game(text, lexicon)
    assert (str(draft.game), draft.pending, draft.doubts) == (game, pending, ())


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("slate BBYBB but dad's board shows GGBBB", "but dad's board shows GGBBB"),
        ("slate BBYBB but dad shows GGBBB", "but dad shows GGBBB"),
        ("slate BBYBB. If moist comes back BBBBB?", "If moist comes back BBBBB"),
        ("slate BBYBB, sorry I meant BBYBY", "sorry I meant BBYBY"),
        ("slate BBYBB and moist had two greens", "moist had two greens"),
        ("slate BBYBB, the A may be gray", "the A may be gray"),
        ("adieu was no use\nslate BBYBB", "adieu was no use"),
        ("adieu\nslate BBYBB", "adieu"),
        ("slate BBYBB\nmoist 🔴🔴🔴🔴🔴", "moist"),
        ("slate BBYBB\nmoist 0 0 0 0", "moist"),
        ("slate BBYBB\ntomorrow, hard mode!", "tomorrow, hard mode"),
        ("slate BBYBB\nyesterday's answer was moist", "yesterday's answer was moist"),
        ("I played slate:BBYBB", "I played"),
        ("slate BBYBB, no R or D", "no R or D"),
        ("slate BBYBB\nhard mode: false", "hard mode: false"),
        ("slate BBYBB\nhard mode ❌", "hard mode ❌"),
        ("slate BBYBB\nthe answer is maybe cramp", "the answer is maybe cramp"),
        ("slate BBYBB\nthe answer is CRAMP?", "the answer is CRAMP"),
        ('{"guess": "slate", "result": "bbybb", "note": "or was it bbbbb"}', "or was it bbbbb"),
        ("Wife: slate BBYBB", "Wife"),
        ("Lucky! ⬛⬛🟨⬛⬛ slate", "Lucky"),
    ],
)
def test_what_is_left_over_is_a_doubt_that_quotes_it(lexicon, text, quoted):
    draft = read_game(text, lexicon)
    (doubt,) = draft.doubts
    assert (str(draft.game), draft.answer) == ("slate:BBYBB", "")
    assert (doubt.message["quotes"], doubt.repairs) == ([repr(quoted)], (draft.game,))


@pytest.mark.parametrize(
    "text",
    [
        "crane bybbg, hint please",
        "Morning!\ncrane bybbg",
        "crane bybbg\nrhyme ggggg\nthat was a lucky guess",
        "Wordle 2/6\n⬛🟨⬛⬛🟩 crane (my lucky word)\nnearly typed PRIZE\n🟩🟩🟩🟩🟩 rhyme",
    ],
)
def test_talk_that_can_hide_no_row_is_only_noted(lexicon, text):
    draft = read_game(text, lexicon)
    assert (str(draft.game.rows[0]), draft.doubts) == ("crane:BYBBG", ())
    assert [note.code for note in draft.notes] == ["text_not_read"]


@pytest.mark.parametrize(
    "text",
    [
        "I played CRANE and got a yellow R and a green E",
        "crane: second letter yellow, last letter green",
        "mode=hard crane all gray",
        "crane came back bybbg",
        "crane ✅❌❌❌✅",
        "Won with crane, moist, horse",
    ],
)
def test_a_description_is_refused_with_the_form_to_use(lexicon, text):
    with pytest.raises(UnreadableError, match="crane:BYBBG") as refusal:
        read_game(text, lexicon)
    assert refusal.value.fact.code == "no_game_found"


def test_a_line_of_talk_over_a_list_of_words_is_a_doubt(lexicon):
    draft = read_game("hello coach\ncrane moist horse\nthe answer was horse", lexicon)
    assert [doubt.message.code for doubt in draft.doubts] == ["uneven_list"]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Guess 1: ⬛🟨⬛⬛🟩\nGuess 2: ⬛⬛⬛⬛⬛", "?????:BYBBG ?????:BBBBB"),
        ("Round 1: round bybbb\nRound 2: guess bbbbb", "round:BYBBB guess:BBBBB"),
        ("Attempt 1 crane 0-1-0-0-2", "crane:BYBBG"),
        ("guess 1 0 0 2 0", "guess:YBBGB"),
        ("Wordle 2026-05-24\ncrane bybbg", "crane:BYBBG"),
        ("Wordle 24.05.2026\ncrane bybbg", "crane:BYBBG"),
        ('{"guess": "crane", "result": "bybbg", "hardMode": "false"}', "mode=normal crane:BYBBG"),
        (
            '[{"word": "crane", "a": "bybbg"}, {"b": "bbbbb"}]',
            "crane:BYBBG ?????:BBBBB",
        ),
    ],
)
def test_titles_dates_and_keys_neither_add_to_the_game_nor_hide_a_row(lexicon, text, game):
    draft = read_game(text, lexicon)
    assert (str(draft.game), draft.doubts) == (game, ())


def test_a_row_that_is_struck_out_is_a_doubt(lexicon):
    assert read_game("crane bybbg\n~~moist bbbbb~~", lexicon).doubts


def test_marks_that_are_no_colours_are_not_dropped_from_a_lone_word(lexicon):
    with pytest.raises(UnreadableError, match="crane:BYBBG"):
        read_game("crane 🔴🔴🔴🔴✅", lexicon)
