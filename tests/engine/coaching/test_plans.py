import re
from functools import cache

import pytest
from brute_force import BruteForce, colours, obeys
from small_lab import small_pool
from wordle_coach.engine.coaching import opening_rules, plans
from wordle_coach.engine.errors import CoachError, OutOfTimeError
from wordle_coach.engine.lexicon import Lexicon, OwnLists
from wordle_coach.engine.people.everyday import is_everyday
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import PATTERNS
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.solving.filters import parse_filters
from wordle_coach.engine.values import Budget
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.plan_opening import FITTING, plan_opening

STATES = {"lights up": "GY", "is gray": "B", "is green": "G", "is yellow": "Y"}
SLOTS = [f"the {n} letter" for n in ("first", "second", "third", "fourth", "fifth")]


def applies(when, opener, pattern):
    """A rule's words, read as a person would read them."""
    when, tile = str(when), dict(zip([*opener.upper(), *SLOTS], pattern * 2, strict=True))
    lit, greens = 5 - pattern.count("B"), pattern.count("G")
    whole = {
        "all five are gray": lit == 0,
        "at most one lights up": lit <= 1,
        "any is green": greens > 0,
        "none is green": greens == 0,
    }
    for number in 2, 3, 4:
        whole[f"{number} or more light up"] = lit >= number
        whole[f"{number} or more are green"] = greens >= number
    if when in whole:
        return whole[when]
    if only := re.fullmatch("only (.+) lights? up(?:, in (green|yellow))?", when):
        names, wanted = only[1].split(" and "), STATES[f"is {only[2]}" if only[2] else "lights up"]
        return lit == len(names) and all(tile[name] in wanted for name in names)
    clauses = (re.fullmatch(f"(.+) ({'|'.join(STATES)})", c) for c in when.split(" and "))
    return all(any(tile[name] in STATES[c[2]] for name in c[1].split(" or ")) for c in clauses)


def groups_after(opener, answers):
    groups = {}
    for answer in answers:
        groups.setdefault(colours(opener, answer), []).append(answer)
    return {pattern: group for pattern, group in groups.items() if pattern != "GGGGG"}


def second_word(plan, rules, start, pattern, strictly=False):
    opener = plan.opener.word
    here = start.groups(opener)[pattern]
    word = next((word for when, word in rules if applies(when, opener, pattern)), "")
    assert word in ("", None) or obeys(start.mode, word, opener, pattern)
    if word == "" and obeys(start.mode, plan.second, opener, pattern):
        word = plan.second
    obvious = len(here.candidates) <= 2 and not strictly
    return plans.commonest(here) if obvious or word in ("", None) else word


@pytest.fixture(scope="module")
def coach(lexicon, cache, search):
    loader = Loader(cache)
    loader.wait()
    return Coach(lexicon, Advisor(loader))


@pytest.mark.parametrize("opener", ["crane", "eerie"])
def test_every_sign_means_what_it_says(opener):
    for sign in opening_rules.signs(opener, PATTERNS[::5]):
        assert sign.shown.tolist() == [applies(sign.fact, opener, p) for p in PATTERNS[::5]]


@pytest.mark.parametrize(("mode", "size"), [("normal", 22), ("hard", 36), ("strict", 36)])
def test_the_costs_are_those_of_playing_the_plan_against_every_answer(search, mode, size):
    pool = small_pool(4, answers=size, guesses=6, weights=(1, 2))
    start, opener = Position.start(pool, mode), "watch"
    words, _ = plans.second_words(start, opener, ())
    plan = plans.make_plan(start, opener, words, 3, search, Budget())
    answers = pool.words(pool.answers)
    brute = BruteForce({word: pool.weight(word) for word in answers}, mode)

    @cache
    def total(pattern, word=None):
        allowed = [w for w in pool.guesses if obeys(mode, w, opener, pattern)]
        group = groups_after(opener, answers)[pattern]
        return brute.best(group, allowed, 5, "fewest", [word] if word else allowed)[1][0]

    for rules, cost in ([], plan.second_cost), (plan.rules, plan.rules_cost):
        for strictly, lost in enumerate(cost):
            assert lost * start.weight == pytest.approx(
                sum(
                    total(p, second_word(plan, rules, start, p, strictly)) - total(p)
                    for p in groups_after(opener, answers)
                ),
                abs=1e-5,
            )
    assert 0 < len(plan.rules) <= 3 and plan.rules_cost.lost < plan.second_cost.lost


def test_openers_are_suggested_under_filters_and_alike_each_time(coach):
    pool = small_pool(answers=80, guesses=0)
    own = OwnLists("few", dict.fromkeys(pool.guesses, 1), frozenset(pool.guesses))
    few = Coach(Lexicon(own=own), coach.advisor)
    plan = plan_opening(few, filters="without=e contains=zz", rules=2, seconds=45)
    assert len(plan.openers) == 5 and not any("e" in each.word for each in plan.openers)
    assert plan.opener == min(plan.openers, key=lambda each: each.expected).word
    assert [rule.fits for rule in plan.rules] == [rule.word == FITTING for rule in plan.rules]
    assert all(str(rule.when) in str(plan.sheet) for rule in plan.rules)
    assert "contains=zz would have left no useful word" in plan.text()
    assert plan == plan_opening(few, filters="without=e contains=zz", rules=2, seconds=20)


@pytest.mark.parametrize("filters", ["", "without=s"])
def test_the_best_everyday_openers_are_suggested(coach, filters):
    start = Position.start(coach.lexicon.pool())
    found, _ = plans.good_openers(start, parse_filters(filters), coach.advisor, Budget())
    words = [value.word for value in found]
    assert len(words) == 5 and all(is_everyday(start.pool, word) for word in words)
    assert "trace" in words[:2] and ("s" in "".join(words)) != bool(filters)


def test_filters_limit_the_second_words(lexicon):
    start = Position.start(lexicon.pool())
    words, _ = plans.second_words(start, "crane", parse_filters("new_letters"))
    assert len(words) and not set("crane") & set("".join(start.pool.words(words)))
    assert all(is_everyday(start.pool, word) for word in start.pool.words(words))


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"opener": "qqqqq"}, "not in the word list"),
        ({"opener": "cat"}, "five letters"),
        ({"rules": 9}, "from 0 to 8 rules"),
        ({"opener": "crane", "rules": -1}, "from 0 to 8 rules"),
        ({"filters": "quick"}, "not a filter"),
    ],
)
def test_refusals(coach, arguments, says):
    with pytest.raises(CoachError, match=says):
        plan_opening(coach, **arguments, seconds=45)


def test_a_plan_that_is_cut_short_is_refused(coach):
    with pytest.raises(OutOfTimeError):
        plan_opening(coach, "crane", seconds=0)
