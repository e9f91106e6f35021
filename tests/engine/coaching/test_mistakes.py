"""Each rule, as a test on a word. No search is involved."""

import pytest
from plain import colour
from wordle_coach import wording
from wordle_coach.engine.coaching.contrast import Move
from wordle_coach.engine.coaching.diagnoses import keeping
from wordle_coach.engine.coaching.mistakes import CAUSES, RULES
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row


def move_of(lexicon, game):
    """`game` is the mode, the answer and the words played. The last of them is the move."""
    mode, answer, *words, last = game.split()
    rows = [Row(word, colour(word, answer)) for word in words]
    return Move(Position.start(lexicon.pool(), mode).after_all(rows), last)


@pytest.mark.parametrize("cause", CAUSES)
def test_every_cause_has_a_rule_and_its_five_sentences(cause):
    parts = "label", "rule", "example", "kept", "question"
    assert cause in RULES
    assert {f"{cause}_{part}" for part in parts} <= wording.templates().keys()


@pytest.mark.parametrize(
    ("cause", "game", "said", "keeper"),
    [
        ("missing_last_word", "normal moist prune tomes light", "to MOIST, so the probe", "moist"),
        ("missing_last_word", "hard zesty snore tesla besit festy", "FESTY fitted too", "zesty"),
        ("needless_probe", "normal theme curli shaft demon", "THEME", "theme"),
        ("overlooked_clue", "normal rupee elite arose rhyme", "row 1 showed that it must", "merge"),
        ("overlooked_clue", "hard shrug stare sorry", "R is not fourth", "scrub"),
        (
            "overlooked_clue",
            "hard brine ahead snare rinse",
            "row 2 showed that there is no S",
            "prone",
        ),
        ("walking_into_traps", "hard shave stare shade", "SHA_E, with 5 words for the 4", "spade"),
        ("guessing_through_traps", "normal swill fairy boing slice shill", "only H", "swept"),
        ("unlikely_answer", "hard zesty bound chive after jests", "an S added", "slept"),
        ("unlikely_answer", "hard fried mates older wired", "-ED added", "creed"),
        ("unlikely_answer", "hard alike cigar lapis aline", "long shot", "alive"),
        ("poor_split", "hard enjoy heart slime coney ebony", "from ENJOY and ENVOY", "enjoy"),
        ("repeated_letter", "hard slosh train flood", "second tile on O", "close"),
        ("weak_opener", "normal slosh adieu", "4 tiles on vowels", "slate"),
        ("weak_opener", "normal slosh tibia", "repeats I", "crane"),
        ("weak_opener", "normal slosh funky", "only N", "stare"),
        ("risking_the_game", "hard batch train waste fault patch", "3 rows for", "habit"),
    ],
)
def test_a_word_that_breaks_a_rule_and_one_that_keeps_it(lexicon, cause, game, said, keeper):
    move = move_of(lexicon, game)
    keepers = move.position.pool.words(keeping(move, cause))
    assert said in str(RULES[cause].broken_by(move))
    assert keeper in keepers and move.word not in keepers


@pytest.mark.parametrize(
    ("cause", "game"),
    [
        ("overlooked_clue", "normal match stare catch blimp"),  # a probe drops greens on purpose
        ("needless_probe", "normal foray trace rains moped"),  # too many words to have in mind
        ("walking_into_traps", "normal shave stare shade"),  # a probe can still get out
        ("walking_into_traps", "hard shave stare shade shale"),  # it has already sprung
        ("unlikely_answer", "normal jumpy crane moist gulph bumpy"),  # on whichever list
        ("repeated_letter", "normal rupee elite merge"),  # the tiles showed two Es
        ("weak_opener", "normal slosh slate"),
    ],
)
def test_a_word_that_only_looks_like_a_fault(lexicon, cause, game):
    assert RULES[cause].broken_by(move_of(lexicon, game)) is None
