import re
from dataclasses import replace
from pathlib import Path

import pytest
from stand_in import answer_of, answer_service
from wordle_coach.engine import history
from wordle_coach.engine.coaching.records import SavedGame
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.people.choices import opener_chances
from wordle_coach.engine.people.everyday import offensive
from wordle_coach.engine.puzzles import date_of, last_ended
from wordle_coach.engine.reading.own_lists import read_own_lists
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.storage.history import AnswerHistory
from wordle_coach.server.storage.journal import Contents, Journal
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.infer_openers import infer_openers

DAYS = range(1000, 1010)
CASES = Path(__file__).parents[2] / "cases"
FAMILY = (CASES / "chat-whatsapp-copied.txt").read_text(encoding="utf-8")
OPENERS = [("Idris", "fixed", "adieu"), ("Tove Lind", "fixed", "stare"), ("Wren", "fixed", "crane")]
WORDS = ["niece", "visit", "couch", "stuff", "divot", "clang"]
RIGHT = " ".join(f"{day}={word}" for day, word in enumerate(WORDS, 1800))


@pytest.fixture
def coach(lexicon, tmp_path, monkeypatch):
    """With the pools that other tests have built, a history of its own and no shipped answers."""
    monkeypatch.setattr(history, "_stored", dict)
    monkeypatch.setattr(lexicon, "history", AnswerHistory(tmp_path).read)
    return Coach(lexicon, Advisor(), tmp_path)


def verdicts(result):
    return [(player.name, player.verdict, player.openers[0].word) for player in result.players]


def chat(name, words, days=DAYS):
    text = ""
    for day in days:
        rows = [draw(score(word, answer_of(day))) for word in [*words.split(), answer_of(day)]]
        text += f"{name}: Wordle {day:,} {len(rows)}/6\n" + "\n".join(rows) + "\n"
    return text


def answers(days=DAYS):
    return " ".join(f"{day}={answer_of(day)}" for day in days)


def codes(result):
    return [note.code for note in result.notes]


def named_answers(result, days=DAYS):
    shown = (result.text() + result.json()).lower()
    return [day for day in days if answer_of(day) in shown]


def test_each_players_opener_is_found_and_no_answer_is_shown(coach):
    result = infer_openers(coach, chat("Tobin", "crane") + chat("Mira", "adieu"), answers=answers())
    found = [(p.name, p.days, p.verdict, p.openers[0].word) for p in result.players]
    assert found == [("Mira", 10, "fixed", "adieu"), ("Tobin", 10, "fixed", "crane")]
    assert not named_answers(result)
    assert not list(coach.data.iterdir())


def test_player_picks_one_or_owns_bare_rows(coach):
    text = chat("Mira Holt", "adieu") + chat("Tobin", "crane")
    assert [p.name for p in infer_openers(coach, text, player="mira").players] == ["Mira Holt"]
    bare = "\n".join(f"{day} {score('stare', answer_of(day))}" for day in DAYS)
    (dad,) = infer_openers(coach, bare, player="Dad", answers=answers()).players
    assert (dad.name, dad.openers[0].word) == ("Dad", "stare")
    with pytest.raises(CoachError) as refusal:
        infer_openers(coach, text, player="Ann")
    assert refusal.value.fact["names"] == ['"Mira Holt"', '"Tobin"']


def test_a_share_still_in_play_is_held_back_whole(coach):
    today, past = last_ended() + 1, chat("Mira", "adieu mound")
    before = infer_openers(coach, past, answers=answers(), reveal=True)
    text = past + chat("Mira", "adieu", [today])
    after = infer_openers(coach, text, answers=answers(), reveal=True, played_today=True)
    assert after.players == before.players
    assert [(m.puzzle, m.date, m.in_play) for m in after.missing_answers] == [
        (today, str(date_of(today)), True)
    ]


def test_reveal_estimates_one_days_rows(coach):
    text = chat("Mira", "adieu mound")
    (mira,) = infer_openers(coach, text, answers=answers(), reveal=True, puzzle=1003).players
    first, _, last = mira.game.rows
    assert (mira.game.puzzle, first.words[0], last.words) == (1003, "adieu", [answer_of(1003)])


def test_past_answers_are_looked_up_once_and_todays_never(coach, monkeypatch):
    days = [1000, 1001, last_ended() + 1]
    with answer_service(monkeypatch) as service:
        for _ in range(2):
            result = infer_openers(coach, chat("Mira", "adieu", days))
    assert service.asked == [1001, 1000]
    assert [missing.puzzle for missing in result.missing_answers] == days[2:]
    assert not named_answers(result, days)


def test_a_failing_service_leaves_the_answers_to_the_player(coach, monkeypatch):
    with answer_service(monkeypatch) as service:
        service.faults[1009] = [429]
        result = infer_openers(coach, chat("Mira", "adieu"))
    assert result.missing_count == result.unknown_answers == len(DAYS)
    assert "busy" in result.text()


def test_an_impossible_first_row_casts_doubt_on_the_answer(coach):
    result = infer_openers(coach, "5 YYYYY", player="Mira", answers="5=fuzzy")
    assert (result.doubted_answers, codes(result)) == ([5], ["openers_doubted"])


def test_a_week_of_the_family_chat_needs_no_answers_and_names_none(coach):
    result = infer_openers(coach, FAMILY)
    assert verdicts(result) == OPENERS
    assert (result.unknown_answers, result.missing_answers, result.doubted_answers) == (6, [], [])
    assert not [word for word in WORDS if word in (result.text() + result.json()).lower()]


def test_old_shares_need_no_answers(lexicon):
    """Alone, and from first rows, six days would be far too few."""
    rows = "\n".join(f"{day} {score('plant', word)}" for day, word in enumerate(WORDS, 1800))
    result = infer_openers(Coach(lexicon, Advisor()), rows, player="Dad")
    assert (verdicts(result), result.missing_count) == ([("Dad", "fixed", "plant")], 0)


def test_the_others_rows_still_help_when_one_player_is_picked(coach):
    (wren,) = infer_openers(coach, FAMILY, player="Wren").players
    assert wren.openers[0] == infer_openers(coach, FAMILY).players[2].openers[0]


def test_only_a_few_answers_are_asked_for(coach):
    result = infer_openers(coach, "\n".join(f"{day} BBYBB" for day in DAYS), player="Dad")
    assert len(result.missing_answers) == 3 and result.missing_count == len(DAYS)


def test_an_answer_that_was_worked_out_is_shown_only_on_request_and_as_an_estimate(coach):
    text = "".join(
        chat(word.title(), word) for word in ("crane", "moist", "adieu", "pluck", "shrug")
    )
    hidden = infer_openers(coach, text, answers=answers(DAYS[:-1]))
    shown = infer_openers(coach, text, answers=answers(DAYS[:-1]), reveal=True)
    assert not named_answers(hidden) and 1009 in named_answers(shown)
    assert codes(shown) == ["openers_answer_estimated"]


def test_a_history_that_is_a_day_out_is_doubted(coach):
    AnswerHistory(coach.data).add(dict(enumerate(["agora", *WORDS[:-1]], 1800)))
    result = infer_openers(coach, FAMILY)
    assert verdicts(result) == OPENERS
    assert result.doubted_answers == list(range(1800, 1806))


def test_two_swapped_answers_are_named(coach):
    assert not infer_openers(coach, FAMILY, answers=RIGHT).doubted_answers
    swapped = RIGHT.replace("1801", "x").replace("1804", "1801").replace("x", "1804")
    result = infer_openers(coach, FAMILY, answers=swapped)
    assert (verdicts(result), result.doubted_answers) == (OPENERS, [1801, 1804])


def test_a_wrong_answer_does_not_get_a_puzzle_in_play_worked_out(coach):
    today = last_ended() + 1
    text = FAMILY.replace("1,804", str(today))
    result = infer_openers(coach, text, answers=f"{today}=mummy", reveal=True, puzzle=today)
    assert result.doubted_answers == [today] and result.missing_answers[-1].in_play
    assert result.gives_away and "divot" not in result.json() and result.players[0].days == 5


def test_an_opener_that_the_player_knows_is_used_and_checked(coach):
    two_days = FAMILY[: FAMILY.index("[26/5")]
    plain, told = (
        infer_openers(coach, two_days, openers=said).players[2].openers
        for said in ("", "idris=ADIEU, Tove Lind=stare")
    )
    chance = [sum(o.probability for o in found if o.word == "crane") for found in (plain, told)]
    assert chance[1] > chance[0]
    result = infer_openers(coach, FAMILY, answers=RIGHT, player="Wren", openers="audio")
    assert verdicts(result) == OPENERS[2:]
    assert codes(result) == ["opener_not_borne_out"]


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("stare", "opener_whose"),
        ("Ann=stare", "player_unknown"),
        ("Wren=zzzzz", "not_accepted"),
        ("Wren=stare Idris", "opener_unreadable"),
        ("Wren=stare wren=crane", "opener_twice"),
    ],
)
def test_openers_that_cannot_be_used_are_refused(coach, said, cause):
    with pytest.raises(CoachError) as refusal:
        infer_openers(coach, FAMILY, openers=said)
    assert refusal.value.fact.code == cause


def test_senders_who_cannot_be_told_apart_get_no_verdict(coach):
    result = infer_openers(coach, (chat("", "crane") + chat("", "adieu")).replace(": ", "\n"))
    assert not result.players and "chat_senders_mixed" in codes(result)


def test_a_text_with_no_shares_is_refused(coach):
    with pytest.raises(CoachError) as refusal:
        infer_openers(coach, "Mira: morning!")
    assert refusal.value.fact.code == "chat_no_shares"


TODAY = last_ended() + 1
MIRA = chat("Mira", "crane", range(990, 1000)) + chat("Mira", "adieu", [*DAYS, TODAY])
KNOWN = answers(range(990, 1010))


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (MIRA, {}),
        (MIRA, {"player": "Mira", "reveal": True}),
        (MIRA + chat("Me", "slate", [TODAY - 1]), {}),
        (MIRA + f"Me: {TODAY} BYBBB", {}),  # begun, and not finished
        (MIRA + chat("Wren", "slate", [1000]), {"me": "wren"}),
        (MIRA.replace("Mira: ", ""), {}),  # with no names at all, they may be a friend's
    ],
)
def test_no_opener_is_named_while_it_could_give_todays_word_away(coach, text, asked):
    result = infer_openers(coach, text, answers=KNOWN, **asked)
    assert result.gives_away and codes(result) == ["openers_give_away"]
    assert not re.search("adieu|crane|slate", result.text() + result.json(), re.IGNORECASE)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (MIRA, {"played_today": True}),
        (MIRA, {"answers": f"{KNOWN} {answers([TODAY])}"}),
        (MIRA + chat("You", "slate", [TODAY]), {}),
        (f"Wordle {TODAY} 4/6\n{MIRA}", {}),
        (MIRA + chat("Wren", "slate", [TODAY]), {"me": "wren"}),
    ],
)
def test_openers_are_named_once_the_user_has_played(coach, text, asked):
    result = infer_openers(coach, text, **{"answers": KNOWN, **asked})
    mira = next(player for player in result.players if player.name == "Mira")
    assert (result.gives_away, mira.switch.old, mira.openers[0].word) == (False, "crane", "adieu")


def test_a_saved_game_shows_that_the_user_has_played_even_if_it_was_lost(coach):
    rows = tuple(Row(word, score(word, answer_of(TODAY))) for word in ["fuzzy"] * 6)
    Journal(coach.data).save(Contents(games=(SavedGame(TODAY, rows, "normal", "today"),)))
    assert not infer_openers(coach, MIRA, answers=KNOWN).gives_away


def test_an_offensive_opener_is_a_habit_with_no_word(coach):
    pool = coach.lexicon.pool()
    word = pool.guesses[(opener_chances(pool) * offensive(pool)).argmax()]
    result = infer_openers(coach, chat("Mira", word), answers=answers(), reveal=True)
    assert result.players[0].verdict == "fixed"
    assert word not in (result.text() + result.json()).lower()


def test_a_chat_in_another_language():
    coach = Coach(Lexicon(own=read_own_lists(CASES / "spanish")), Advisor())
    text = (CASES / "spanish" / "chat.txt").read_text(encoding="utf-8")
    given = "1512=perro 1513=campo 1514=mundo 1515=verde 1516=playa 1517=noche"
    assert verdicts(infer_openers(coach, text, answers=given)) == [("Nuria", "fixed", "salir")]
    assert infer_openers(coach, text).players[0].days == 5  # the latest may be in play


def test_the_text_leaves_out_what_is_under_one_percent(coach):
    result = infer_openers(coach, FAMILY, answers=RIGHT)
    idris = result.players[0]
    assert idris.lines() == ['"Idris", 6 days: fixed. Chances: ADIEU over 99%.']
    unlikely = [replace(each, probability=0.004) for each in idris.openers]
    varied = replace(idris, verdict="no_habit", no_habit=0.97, openers=unlikely)
    assert varied.lines() == ['"Idris", 6 days: no habit. Chances: no habit 97%.']
