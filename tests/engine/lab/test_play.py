import numpy as np
import pytest
from brute_force import BruteForce
from small_lab import TRAP, lab_on, small_pool
from wordle_coach.engine.errors import (
    CoachError,
    IllegalGuessError,
    OutOfTimeError,
    UnreadableError,
)
from wordle_coach.engine.lab import compare, guarantees, hindsight
from wordle_coach.engine.lab.play import decisions, play
from wordle_coach.engine.lab.spec import RULES, Spec
from wordle_coach.engine.lab.two_step import SHORTLIST, bits_in, two_step
from wordle_coach.engine.lexicon import Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row
from wordle_coach.engine.solving.strategies import MEASURES, rank
from wordle_coach.engine.values import Budget


def test_a_spec_is_read_loosely_and_written_one_way():
    spec = Spec.parse("Likely, OPENER = Adieu + story  optimal goal=safest")
    assert str(spec) == "optimal goal=safest opener=adieu+story likely"
    assert Spec.parse(str(spec)) == spec


@pytest.mark.parametrize(
    "text", ["", "entropy groups", "entropy opener=cat", "entropy goal=safest", "entropy quick"]
)
def test_a_bad_spec_is_refused(text):
    with pytest.raises(UnreadableError):
        Spec.parse(text)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("extra", ["", "opener=batch+watch", "new_letters", "keys=batch"])
@pytest.mark.parametrize("rule", RULES)
def test_the_checker_agrees_with_every_distribution(search, rule, extra, mode):
    start = Position.start(small_pool(weights=(1, 3)), mode, rows=4)
    played = play(start, Spec.parse(f"{rule} {extra}"), Budget(), search)
    report = guarantees.checked(start, played.tree)
    assert played.exact and not report.problems
    assert (report.total, list(report.lost)) == (played.total, played.lost)
    assert played.counts == [*(report.wins_by_row.get(n, 0) for n in range(1, 5)), len(report.lost)]
    assert sum(n * p for n, p in enumerate(played.chances, 1)) == pytest.approx(played.mean)


@pytest.mark.parametrize("rule", MEASURES)
def test_the_shortcuts_play_what_the_ranking_says(rule):
    start = Position.start(small_pool(answers=80, guesses=40, weights=(1, 2)))
    moves = list(decisions(start, play(start, Spec(rule), Budget()).tree))
    assert len(moves) > 5
    assert all(start.pool.guesses[rank(here, rule)[0]] == word for here, word in moves)


def test_two_step_takes_the_most_bits_in_two_guesses():
    start = Position.start(small_pool(1, answers=150, guesses=0))
    table = start.patterns.astype(int)

    def doubt_left(guess):
        groups = [table[table[:, guess] == code] for code in set(table[:, guess])]
        alike = [(group[:, None] == group).sum(1) for group in groups]
        return sum(np.log2(sizes).sum(0).min() for sizes in alike)

    left = [doubt_left(guess) for guess in rank(start, "entropy")[:SHORTLIST]]
    assert doubt_left(two_step(start, None, Budget())) == pytest.approx(min(left))
    assert left[0] > min(left)


def test_it_plays_from_the_middle_of_a_game_and_refuses_when_time_runs_out():
    position = Position.start(small_pool()).after(Row("batch", "BGGGG"))
    assert play(position, Spec("likeliest"), Budget()).counts == [1, 1, 1, 1, 1, 1]
    with pytest.raises(OutOfTimeError):
        play(position, Spec("entropy"), Budget.of(0))
    with pytest.raises(IllegalGuessError, match="QQQQQ"):
        play(position, Spec(opening=("qqqqq",)), Budget())
    with pytest.raises(CoachError, match="6 words do not fit in 5 rows"):
        play(position, Spec(opening=TRAP[:6]), Budget())


@pytest.mark.parametrize("rule", RULES)
def test_cancelling_stops_a_strategy_at_any_point(search, rule):
    start, looks = Position.start(small_pool()), []
    play(start, Spec(rule), Budget(cancelled=lambda: looks.append(None)), search)
    for patience in (0, len(start.candidates) // 2):
        answers = iter([False] * patience)
        with pytest.raises(OutOfTimeError):
            play(start, Spec(rule), Budget(cancelled=lambda a=answers: next(a, True)), search)
    assert len(looks) >= len(start.candidates) // 2


def test_a_spec_gives_the_same_tree_everywhere(lexicon):
    start = Position.start(lexicon.pool("original"), "hard")
    played = play(start, Spec.parse("likeliest opener=salet"), Budget())
    assert compare.fingerprint(played.tree) == "90654004bd8f"


def test_gaps_and_the_effect_of_a_filter(cache):
    lab = lab_on(Pool.of("trap", dict.fromkeys(TRAP, 1), ["clump", "whelp"], None), cache)
    probing, plain = compare.play_all(lab, [Spec("entropy"), Spec("likeliest")])
    assert compare.gap(probing, plain) == (["patch", "match", "watch", "latch"], [])
    _, effect = compare.filter_effect(lab.setup, Spec.parse("entropy likely"))
    assert effect == (5, 5, 0)
    _, effect = compare.filter_effect(lab.setup, Spec.parse("entropy contains=z"))
    assert effect.changed == 0 < effect.unused == effect.positions


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_hindsight_finds_the_first_optimal_word_of_each_ranking(cache, mode):
    lab = lab_on(small_pool(1, answers=16, guesses=20), cache, mode, rows=4)
    (best,) = compare.play_all(lab, [Spec(opening=("batch",))])
    pool, found = lab.start.pool, hindsight.places(lab, best)
    brute = BruteForce({word: pool.weight(word) for word in pool.guesses}, mode)
    assert len(found) > 1
    for place in found:
        here = lab.start.after_all(Row(*row.split(":")) for row in place.game.split())
        allowed = pool.words(here.allowed)
        optimal, _ = brute.best(here.words, allowed, here.rows_left, "fewest", allowed)
        for name, number in place.places.items():
            ranked = pool.words(rank(here, name))
            assert number == 1 + min(map(ranked.index, optimal))


def test_the_bits_of_all_rows_add_up_to_those_of_the_answer():
    start = Position.start(small_pool(weights=(1, 2)))
    played = play(start, Spec("entropy"), Budget())
    assert sum(hindsight.bits_by_row(played)) == pytest.approx(bits_in(start))
