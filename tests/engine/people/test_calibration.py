import numpy as np
import pytest
from wordle_coach.engine.people.calibration import calibrated, named_openers
from wordle_coach.engine.people.verdicts import Habit

from scripts.bench import openers as bench
from scripts.samples.real_games import games_by_player


def habit(pool, verdict="fixed", days=13, known=3, **words):
    chances = np.zeros(len(pool.guesses))
    chances[[pool.index[word] for word in words]] = [*words.values()]
    return Habit(verdict, chances, days, known, (*words,)[:1])


def test_a_rare_word_is_named_only_when_it_is_nearly_sure_or_famous(lexicon):
    pool = lexicon.pool()
    thin = habit(pool, rhumb=0.53, soare=0.2, thumb=0.1, adieu=0.05)
    assert [*named_openers(pool, thin, 5)] == ["soare", "thumb", "adieu"]
    assert named_openers(pool, habit(pool, rhumb=0.9), 5) == {"rhumb": 0.9}
    assert named_openers(pool, habit(pool, synth=0.4), 5) == {"synth": 0.4}  # common, not everyday


def test_a_habit_is_withdrawn_unless_it_is_nearly_sure(lexicon):
    doubtful, sure = (calibrated(habit(lexicon.pool(), stare=chance)) for chance in (0.9, 0.999))
    assert (doubtful.verdict, doubtful.words) == ("too_few_days", ())
    assert (sure.verdict, sure.words) == ("fixed", ("stare",))


@pytest.mark.parametrize(("days", "known"), [(3, 0), (3, 3), (30, 0), (30, 30)])
def test_the_words_keep_their_order_and_stay_chances(lexicon, days, known):
    pool = lexicon.pool()
    found = calibrated(habit(pool, "fixed", days, known, stare=0.34, stake=0.33, crane=0.1))
    assert [*named_openers(pool, found, 5)] == ["stare", "stake", "crane"]
    assert 0 < found.chances.sum() < 1


def test_real_varied_players_are_seldom_given_a_habit(lexicon, shared_data):
    """Three days are the hardest case, since many words fit them by chance."""
    named = []
    for name, games in [*games_by_player(shared_data).items()][::2]:
        if bench.loyalty(games[:30]) <= 0.5 and bench.loyalty(games[:3]) < 1:
            group = {name: games[:3]}
            found = bench.finder(group, bench.answers(group), lexicon.pool()).habit(name)
            named.append(found.verdict not in bench.UNNAMED)
    assert len(named) > 40 and sum(named) <= 1
