"""What a review teaches, and that it is true, fair and tactful."""

import json
import re
from dataclasses import replace

import pytest
from plain import colour, fitting
from wordle_coach.engine.coaching.lessons import graded
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.people.everyday import is_everyday, is_offensive
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server.tools.best_move import best_move
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.common.loading import load_game
from wordle_coach.server.tools.drill import drill
from wordle_coach.server.tools.partition_stats import partition_stats
from wordle_coach.server.tools.rate_game import rate_game

WALKING, THROUGH = "walking_into_traps", "guessing_through_traps"


@pytest.fixture(scope="module")
def coach(lexicon, cache, search):
    return Coach(lexicon, Advisor(Loader(cache)))


def rate(coach, game, **more):
    return rate_game(coach, game, seconds=2.4, **more)


def facts_in(value):
    if isinstance(value, Fact):
        yield value
        value = list(value.fields.values())
    for each in value if isinstance(value, list) else ():
        yield from facts_in(each)


def check_lesson(coach, rating):
    """Every word and count in it, by the plain scorer; and that its retry is the same lesson."""
    pool, rows = coach.lexicon.pool(), [(row.word, row.pattern) for row in rating.rows]
    before, (played, pattern) = rows[: rating.lesson_row - 1], rows[rating.lesson_row - 1]
    left, word = fitting(pool.words(pool.answers), before), rating.lesson_word

    def largest(guess, words):
        colours = [colour(guess, answer) for answer in words]
        return max(map(colours.count, colours))

    assert pattern != "GGGGG" and is_everyday(pool, word)
    fault = next(fact for fact in facts_in(rating.lesson) if fact.code == "lesson")["fault"]
    shown = fault.fields.get("words", [])
    assert fault["word"] == played and set(shown) <= set(left)
    for fact in facts_in(rating.lesson_why):
        if fact.code == "leaves_at_most":
            assert (fact["most"], fact["its"]) == (largest(word, left), largest(played, left))
    for each in rating.lesson_groups:
        colours = [{colour(each.word, answer) for answer in group} for group in each.groups]
        assert len(set.union(*colours)) == sum(map(len, colours)) == len(each.groups)
    if rating.lesson_cause in ("overlooked_clue", "missing_last_word", "unlikely_answer"):
        assert word in left
    retries = [drill(coach, drill=rating.retry, guess=each, choices=0) for each in (word, played)]
    assert [card.passed for card in retries] == [True, False]
    assert retries[0].cause == rating.lesson_cause


@pytest.mark.parametrize(
    ("game", "cause", "row", "said"),
    [
        ("answer=frame tears drape crane frame", THROUGH, 2, "_RA_E"),
        ("answer=rupee elite arose rhyme rupee", "overlooked_clue", 3, "row 1 .* 2 Es"),
        (
            "answer=hunky teary noisy bunny funky graph hunky",
            THROUGH,
            3,
            "_UN_Y family: .*FUNKY, HUNKY",
        ),
        ("answer=vigor adieu print wills figgy vigor", "overlooked_clue", 4, "contain R.*WILLS"),
        (
            "answer=lilac mode=hard peril slink light limbo livid lilac",
            "overlooked_clue",
            5,
            "LIVID",
        ),
        ("answer=shave mode=hard stare shade shale shape shake shame", WALKING, 2, "SHA_E"),
        ("answer=watch mode=hard slate catch match patch batch hatch", WALKING, 2, "_ATCH"),
        (
            "answer=jiffy mode=hard adieu groin imply sixty fizzy fifty",
            "missing_last_word",
            6,
            "no T",
        ),
        ("answer=tinge crane noise hinge ginge denim binge", "needless_probe", 5, "tested none"),
        ("answer=musty adieu sport stuck hunts busty lusty", THROUGH, 4, "_USTY"),
        ("answer=hound cider found bound sound pound mound", THROUGH, 5, "_OUND"),
        ("answer=dolly mode=hard close golly holly lolly jolly folly", WALKING, 2, "_OLLY"),
    ],
)
def test_the_lesson_that_a_coach_would_draw(coach, game, cause, row, said):
    rating = rate(coach, game)
    assert (rating.lesson_cause, rating.lesson_row) == (cause, row)
    assert re.search(said, str(rating.lesson))
    assert rating.text().startswith(f"{rating.summary}\nLesson: ")
    check_lesson(coach, rating)


@pytest.mark.parametrize(
    "rest",
    ["shave stare shade shale shape shake shame", "watch slate catch match patch batch hatch"],
)
def test_the_word_held_up_keeps_a_certain_win(coach, rest):
    rating = rate(coach, f"mode=hard answer={rest}")
    first = f"mode=hard pool=today {rating.rows[0].word}:{rating.rows[0].pattern}"
    (kept,) = partition_stats(coach, first, rating.lesson_word, goal="safest", seconds=20).guesses
    assert "threw_away_win" in rating.rows[1].flags
    assert kept.win_chance == 1
    assert "you would have won" in str(rating.lesson_why)


@pytest.mark.parametrize(
    ("game", "row", "code", "said"),
    [
        ("answer=eight ghost might fight light right tight", 1, "lost_blameless", "_IGHT"),
        ("answer=pshaw virus spank paste psalm psalm psalm", 4, "lost_to_rare_word", "PSHAW"),
        ("answer=wound adieu drunk found pound sound hound", 2, "lost_blameless", "_OUND"),
    ],
)
def test_a_loss_that_was_nobodys_fault_says_how_it_came(coach, game, row, code, said):
    rating = rate(coach, f"mode=hard {game}")
    assert (rating.lesson_row, rating.lesson.code, rating.lesson_cause) == (row, code, None)
    assert said in str(rating.lesson)
    assert "Skill 0" not in rating.text()


@pytest.mark.parametrize(
    "game", ["answer=ahead louie crept sheaf ahead", "answer=clown plane flown clown"]
)
def test_a_sound_game_has_no_lesson(coach, game):
    rating = rate(coach, f"mode=hard {game}")
    assert (rating.lesson, rating.lesson_row, rating.lesson_word, rating.retry) == (None,) * 4


def test_every_lesson_of_some_real_games_is_true_and_the_figures_add_up(coach, shared_data):
    lines, taught = (shared_data / "games.jsonl").read_text(encoding="utf-8").splitlines(), 0
    for game in [each for each in map(json.loads, lines) if len(each["guesses"]) == 5][::250]:
        mode = "hard" if game["hard"] else "normal"
        rating = rate(coach, " ".join(game["guesses"]), answer=game["answer"], mode=mode)
        shown = rating.shown
        assert shown.score == pytest.approx(shown.par + shown.guesses_lost - shown.luck, abs=1e-9)
        assert shown.luck == pytest.approx(rating.luck, abs=0.011)
        if rating.lesson_cause:
            taught += 1
            check_lesson(coach, rating)
    assert taught >= 2


def test_a_log_is_graded_as_a_review_is(coach):
    text = "answer=vigor adieu print wills figgy vigor"
    rows = graded(load_game(coach, text)[0], coach.lexicon, coach.advisor, Budget.of(20))
    for cheap, full in zip(rows, rate(coach, text).rows, strict=True):
        assert cheap.cause == full.cause
        assert cheap.guesses_lost == pytest.approx(full.guesses_lost, abs=0.02)


def test_following_the_coach_loses_nothing(coach):
    answer, rows = coach.lexicon.history()[1950], ["slate"]

    def game():
        return " ".join(f"{word}:{colour(word, answer)}" for word in rows)

    while rows[-1] != answer:
        rows.append(best_move(coach, f"puzzle=1950 {game()}", seconds=20).word)
    assert [row.skill for row in rate(coach, f"puzzle=1950 {game()}").rows[1:]] == [99] * len(
        rows[1:]
    )
    assert (
        rate(coach, f"puzzle=1950 pool=today {game()}").guesses_lost
        > rate(coach, f"puzzle=1950 {game()}").guesses_lost
    )


def test_a_past_answer_costs_nothing_unless_the_player_keeps_a_list(coach):
    history = {0: "shear", 1: "smear", 2: "spear", 3: "swear"}
    knowing = replace(coach, lexicon=type(coach.lexicon)(coach.lexicon.cache, lambda: history))
    game = "puzzle=3 answer=swear slate shear smear spear swear"
    plain, strict = rate(knowing, game), rate(knowing, game, pool="fresh")
    assert plain.rows[3].skill == 99 > strict.rows[3].skill
    assert "SPEAR was the answer on 2021-06-21" in str(plain.past_answers)
    assert strict.past_answers is None and strict.rows[0].verdict in ("best", "good")
    assert rate(knowing, game.replace("puzzle=3", "puzzle=0")).past_answers is None


def test_a_given_row_is_not_graded(coach):
    rating = rate(coach, "given=1 their:BYBGB qajaq:BYBBB aphid:GGGGG")
    assert ([row.word for row in rating.rows], rating.first_row) == (["qajaq", "aphid"], 2)
    assert rating.crowd is None and str(rating.summary).startswith("Won in 2")


def test_no_offensive_word_is_volunteered(coach):
    pool, played = coach.lexicon.pool(), "slate ditch pitch hitch witch"
    for each in (played, "crane punts hunts", "slate chore shore"):
        rating = rate(coach, f"answer={each.split()[-1]} {each}", full=True)
        named = re.findall(r"\b[a-z]{5}\b", rating.json().lower())
        assert not [word for word in named if is_offensive(pool, word)]


def test_a_game_in_play_is_explained_without_other_words(coach):
    rating = rate(coach, "stare spear clear", answer="shear", full=True)
    assert rating.lesson and rating.rows[2].why
    assert set(re.findall(r"\b[A-Z]{5}\b", "\n".join(rating.lines()))) == {
        "STARE",
        "SPEAR",
        "CLEAR",
    }
    assert not any(row.everyday or row.examples for row in rating.rows)
    assert (rating.lesson_word, rating.retry, rating.answer, rating.your_line) == (*[None] * 3, [])


def test_the_players_line_keeps_their_opener_and_everyday_words(coach):
    opener, *rest = rate(coach, "answer=stead roate tasty steak steal stead").your_line
    assert (opener, rest[-1]) == ("roate:BBYYY", "stead:GGGGG")
    for word, pattern in (row.split(":") for row in rest[:-1]):
        assert is_everyday(coach.lexicon.pool(), word) and pattern == colour(word, "stead")


def test_a_finished_game_is_placed_among_other_players(coach):
    games = "answer=match slate match", "answer=match slate batch hatch match"
    quick, slow = (rate(coach, game).crowd for game in games)
    assert sum(quick.distribution) == pytest.approx(1, abs=0.001)
    assert quick.average == slow.average and quick.percentile > slow.percentile


def test_comparing_words_says_which_is_better_and_why(coach):
    def said(words, **more):
        return str(partition_stats(coach, "pool=nyt2309 catch:BGGGG", words, **more).better)

    assert said("batch blimp").startswith("BLIMP is better")
    assert "leaves at most 2 words, where BATCH can leave 5" in said("batch blimp")
    assert not re.search(r"\b[A-Z]\b", said("batch blimp"))
    assert "tests L, M and P" in said("batch blimp", reveal=True)
    assert "as good as" in said("blimp plumb")


def test_the_page_holds_the_retry_is_written_beside_what_is_there_and_never_spoils(coach, tmp_path):
    (mine := tmp_path / "review.html").write_text("mine", encoding="utf-8")
    rating = rate(coach, "answer=rupee elite arose rhyme rupee", page=str(mine))
    assert mine.read_text(encoding="utf-8") == "mine"
    assert rating.page == str(tmp_path / "review-2.html")
    assert f"{rating.lesson_word.upper()} uses every clue" in (
        tmp_path / "review-2.html"
    ).read_text("utf-8")
    assert '"outcome": "missed"' in (tmp_path / "review-2.html").read_text("utf-8")
    with pytest.raises(CoachError, match="never spoils"):
        rate(coach, "slate", answer="match", page=str(mine), reveal=True)
    with pytest.raises(CoachError, match="could not be written"):
        rate(coach, "answer=match slate match", page=str(mine / "inside.html"))


@pytest.mark.parametrize(
    ("words", "answer", "cause"),
    [
        ("beast clown vinyl junky funky punky", "hunky", "unlikely_answer"),  # DINGY leaves _UNKY
        ("trial swung bound hound found pound", "mound", None),  # FLUNK leaves four of _OUND
    ],
)
def test_a_trap_is_no_fault_if_the_better_word_leaves_it_standing(coach, words, answer, cause):
    assert rate(coach, words, answer=answer, mode="hard", pool="today").lesson_cause == cause
