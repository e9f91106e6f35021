import json

import pytest
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.puzzles import date_of
from wordle_coach.engine.reading.logs import Logged, read_log

NIECE = Logged("", 1800, 3, ("stare", "mould", "niece"), "niece")
VISIT = Logged("", 1801, 2, ("stare", "visit"), "visit")
SCORES = {("Tove", 1800): 3, ("Idris", 1800): 7, ("Tove", 1801): 4, ("Idris", 1801): 5}


def scores(text, player=""):
    return {(game.player, game.puzzle): game.score for game in read_log(text, player).games}


@pytest.mark.parametrize(
    "text",
    [
        "2026-05-24 stare mould niece\n2026-05-25 stare visit",
        "Log\n## May 24, 2026\n1. stare\n2. mould\n3. niece\n## May 25, 2026\n1. stare\n2. visit",
        "2026-05-24 ｓｔａｒｅ mould niece\n2026-05-25 stare visit",
        "#1800: STARE, MOULD, NIECE - lucky start\r\n#1801: STARE > VISIT",
        "* 1800: `STARE=....E MOULD=.....` yields `NIECE`\n* 1801: `STARE=st...` yields `VISIT`",
        "date,guess 1,guess 2,guess 3\n5/24/2026,stare,mould,niece\n5/25/2026,stare,visit,",
        "Wordle;Answer;Tries;Guesses\n1800;NIECE;3;stare mould niece\n1801;VISIT;2;stare visit",
        "puzzle,row,word\n1800,1,stare\n1800,2,mould\n1800,3,niece\n1801,1,stare\n1801,2,visit",
        json.dumps({"2026-05-24": NIECE.words, "2026-05-25": VISIT.words}),
        "\n".join(json.dumps({"puzzle": g.puzzle, "guesses": g.words}) for g in (NIECE, VISIT)),
    ],
)
def test_words_by_day(text):
    log = read_log(text)
    assert (log.games, log.notes) == ((NIECE, VISIT), ())


@pytest.mark.parametrize(
    "text",
    [
        "puzzle_number,score,name\n1800,3,Tove\n1800,X,Idris\n1801,4,Tove\n1801,5,Idris",
        "day,player,score\n1800,Tove,3\n1800,Idris,X\n1801,TOVE,4\n1801,Idris.,5",
        "1800\tTove\t3/6\n1800\tIdris\tX/6\n1801\tTove\t4/6\n1801\tIdris\t5/6",
        "League\n\nDate;Word;Tove;Idris;Best\n24.05.2026;NIECE;3;7;3\n25.05.2026;VISIT;4;5;4",
        "| Day | Tove's score | Idris's score |\n|-|-|-|\n| 1800 | 3 | X |\n| 1801 | 4 | 5 |",
        "Date,Tove,Idris\n2026-05-24,３,X\n2026-05-25,4,5\nTotal,7,12",
        "Name,1800,1801,1802\nTove,3,4,\nIdris,X,5,-",
        "Tove: Wordle 1,800 3/6\nIdris: Wordle 1,800 X/6\n"
        "Tove: Wordle 1,801 4/6\nIdris: Wordle 1,801 5/6",
        json.dumps([{"who": who, "day": day, "score": n} for (who, day), n in SCORES.items()]),
    ],
)
def test_several_players_scores(text):
    assert scores(text) == SCORES


@pytest.mark.parametrize(
    "text",
    [
        "2026-05-24 3\n2026-05-25 X",
        "Wordle 1,800 3/6\nWordle 1,801 X/6",
        "Date,Guesses,Streak,Starter\n2026-05-24,3.0,1,stare\n2026-05-25,fail,2,stare",
    ],
)
def test_the_players_own_scores(text):
    assert scores(text, "Tove") == {("Tove", 1800): 3, ("Tove", 1801): 7}
    assert not any(game.words or game.answer for game in read_log(text).games)


SIX = "batch catch hatch latch match patch"


def codes(facts):
    return [fact.code for fact in facts]


@pytest.mark.parametrize(
    ("line", "known", "score", "answer"),
    [
        (f"{SIX} watch", {}, 7, "watch"),
        (f"X/6 {SIX}", {}, 7, ""),
        (f"6/6 {SIX}", {}, 6, "patch"),
        (SIX, {1800: "patch"}, 6, "patch"),
        (SIX, {1800: "watch"}, 7, "watch"),
        (f"{SIX} awful", {1800: "watch"}, 7, "watch"),
    ],
)
def test_six_words_may_be_a_loss(line, known, score, answer):
    (game,) = read_log(f"1800 {line}", answers=known).games
    assert (game.score, game.answer, len(game.rows)) == (score, answer, 6 if answer else 0)


def test_six_words_with_no_ending_have_no_score():
    log = read_log(f"1800 {SIX}\n1801 stare visit")
    assert (log.games, log.skipped) == ((VISIT,), (1,))
    assert log.notes[0]["why"] == Fact("log_answer_unknown")


@pytest.mark.parametrize("known", [{}, {1800: "niece"}])
def test_a_repeated_guess_counts(known):
    (game,) = read_log("1800 stare stare mould niece", answers=known).games
    assert (game.score, game.words) == (4, ("stare", "stare", "mould", "niece"))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("1800,,stare moulq niece", "log_word_not_accepted"),
        ("1800,3,stare mould neice", "log_word_not_accepted"),
        ("1800,,stare mould neice", "log_word_not_accepted"),
        ("1800,,stare moud niece", "log_word_not_five"),
        ("1800,3,stare moud niece", "log_word_not_five"),
        ("1800,3,stare niece", "log_words_against_score"),
        ("1800,3,stare mould piece", "log_words_against_answer"),
    ],
)
def test_a_game_whose_words_cannot_be_kept_keeps_its_score(lexicon, line, why):
    text = f"puzzle,score,guesses\n{line}\n1801,2,stare visit"
    log = read_log(text, answers={1800: "niece", 1801: "visit"}, accepted=lexicon.pool())
    assert log.games == (Logged("", 1800, 3), VISIT)
    note = log.word_notes[0]
    assert (note["puzzles"]["numbers"], note["why"].code) == ([1800], why)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Qty\n2026-05-01,7\n2026-05-02,3\n2026-05-03,4",
        "Date,Name,Qty\n2026-05-01,Tove,4\n2026-05-01,Idris,3\n2026-05-02,Tove,4",
        "Date,Milk,Eggs\n2026-05-01,2,6\n2026-05-02,1,6\n2026-05-03,2,2",
        "2026-05-01,milk,4\n2026-05-01,eggs,4\n2026-05-02,milk,3\n2026-05-02,eggs,4",
        "2026-05-01,bread,3\n2026-05-02,apples,4\n2026-05-03,brown rice,4",
        "Date,Player,Score\n2026-05-01,Tove,4\n2026-05-01,Idris,9\n2026-05-02,Tove,2",
        "Invoice 1801: 3",
        "Invoice 1801: 3\nInvoice 1802: 4\nInvoice 1803: 4\nInvoice 1804: 5",
        "Order #1801: 3\nOrder #1802: 4",
        "2026-05-01 Invoice 4\n2026-05-02 Invoice 4\n2026-05-03 Invoice 5",
        "Nerdle\n2026-05-01,4/6\n2026-05-02,3/6",
        "Connections log\nDate,Guesses\n2026-05-01,4\n2026-05-02,5",
        "Date,Quordle,Nerdle\n2026-05-01,5,4\n2026-05-02,4,3\n2026-05-03,4,3",
        "2026-05-01 1\n2026-05-02 3\n2026-05-03 1\n2026-05-04 1",
        "Date,Score\n2026-05-01,1\n2026-05-02,3\n2026-05-03,1\n2026-05-04,1",
    ],
)
def test_dates_and_small_numbers_need_a_sign_of_wordle(text):
    with pytest.raises(UnreadableError) as refusal:
        read_log(text)
    assert refusal.value.fact.code == "log_not_wordle"
    assert read_log(f"Our Wordle scores\n{text}").games


@pytest.mark.parametrize("remark", ["lucky", "phew", "so lucky today", "then a nap", "niece again"])
@pytest.mark.parametrize("line", ["2026-05-24 {} {}", "Date,Words\n2026-05-24,{} {}"])
def test_the_days_answer_ends_a_game(line, remark):
    log = read_log(line.format("stare mould niece", remark), answers={1800: "niece"})
    assert (log.games, log.word_notes[0].code) == ((NIECE,), "log_remarks_left_out")


def test_with_no_answer_known_a_last_word_that_may_be_a_remark_is_named():
    days = ["1800 stare piece niece lucky", *(f"{n} crane might light" for n in range(1801, 1806))]
    (note,) = [n for n in read_log("\n".join(days)).word_notes if n.code == "log_may_be_remarks"]
    assert [(each["puzzle"], each["word"]) for each in note["words"]] == [(1800, "lucky")]


def test_talk_among_the_words_is_not_counted():
    with pytest.raises(UnreadableError):
        read_log("2026-05-24 stare was no good mould niece", answers={1800: "niece"})


def test_the_days_answer_beside_a_score_shows_that_it_is_wordle():
    log = read_log("2026-05-24,niece,3\n2026-05-25,visit,1", answers={1800: "niece", 1801: "visit"})
    assert [(game.score, game.words) for game in log.games] == [(3, ()), (1, ("visit",))]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Game,Score\n2026-05-24,Wordle,3\n2026-05-24,Connections,2\n2026-05-25,Nerdle,5",
        "2026-05-24 3/6\n2026-05-24 Nerdle 2/6\n2026-05-25 Heardle 5/6",
    ],
)
def test_rows_of_other_games_are_left_out(text):
    log = read_log(text)
    assert (log.games, codes(log.notes)) == ((Logged("", 1800, 3),), ["log_other_games"])


def test_a_column_for_each_player_passes_on_its_scores_with_a_note():
    log = read_log("Date,Tove,Idris\n2026-05-24,3,4\n2026-05-25,4,5")
    assert (len(log.games), codes(log.notes)) == (4, ["log_taken_for_wordle"])


def test_a_list_of_five_letter_things_is_no_game():
    with pytest.raises(UnreadableError):
        read_log("2026-05-24 bread, apple, lemon", answers={1800: "niece"})


def test_lines_that_are_not_read_are_named():
    log = read_log("day,score\n1800,3\n1801,n/a\n1802,4\n9999,4\n1803,")
    assert ([game.puzzle for game in log.games], log.skipped) == ([1800, 1802], (3, 5))
    assert log.notes[0]["where"]["numbers"] == [3, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no_log_found"),
        pytest.param("[" * 600 + '"crane"' + "]" * 600, "json_broken", id="nested"),
        ("1800,niece\n1801,visit", "no_log_found"),
        ("1800 stare:BBBBG mould:BBBBB", "no_log_found"),
        ("day,score\n1800,3\n1800,4", "log_days_contested"),
        ("Wordle 1,800 3/6\nWordle 1,800 4/6", "no_log_found"),
        ("1/2/2024,3\n2/2/2024,4", "day_reads_two_ways"),
        ("Date,Opener,Second guess\n2026-05-24,stare,mould", "no_log_found"),
        ("game,score\n10,3\n11,4\n12,4", "log_counts_days"),
        ("1800,3,4\n1801,4,4", "log_several_score_columns"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(UnreadableError) as refusal:
        read_log(text)
    assert refusal.value.fact.code == cause


def test_a_win_in_one_needs_its_answer():
    log = read_log("Date,Answer,Guesses\n2025-05-04,atone,atone\n2025-05-05,moist,crane moist")
    assert [(game.score, game.words[-1]) for game in log.games] == [(1, "atone"), (2, "moist")]


def test_words_that_stop_short_of_the_answer_are_no_loss():
    log = read_log("Day,Answer,Guesses\n2025-05-04,atone,crane slate\n2025-05-05,moist,crane moist")
    assert ([game.score for game in log.games], log.skipped) == ([2], (2,))


GAMES = {1800: "stare march niece", 1801: "money visit", 1802: "stare mould pouch couch"}


def diary(form, between=" ", each="{}"):
    days = ((day, [*map(each.format, words.split())]) for day, words in GAMES.items())
    return "\n".join(
        form.format(n=day, date=date_of(day), words=between.join(w), score=len(w), last=w[-1])
        for day, w in days
    )


def sheet(titles, extra="", blank="", step=1):
    rows = [titles.split(",")] + [
        [str(date_of(day)), *[*words.split(), *[blank] * 4][:6], *extra.split()]
        for day, words in GAMES.items()
    ]
    return "\n".join(",".join(row[::step]) for row in rows)


TURNS = "Date,G1,G2,G3,G4,G5,G6"
BY_GUESS = [f"{d},{n},{w}" for d in GAMES for n, w in enumerate(GAMES[d].split(), 1)]
LOGS = {
    "a remark in brackets": diary("{date} {words} (tough today)"),
    "a remark after a dash": diary("{date}: {words} - lucky guess", ", "),
    "a remark below": diary("{date}\n{words}\nLucky!", "\n"),
    "a remark on each guess": diary("{date}\n{words}", "\n", "{} - no idea"),
    "talk between guesses": diary("{date}\n{words}", "\nthat was no help\n"),
    "counts": diary("{date}\n{words}", "\n", "{} 200"),
    "colours": diary("{date}\n{words} GGGGG", " BBBBB\n"),
    "arrows": diary("{date:%A %d %B %Y}\n{words}", " -> "),
    "a score after MARCH": diary("{n} {words} {score}"),
    "under a share's first line": diary("Wordle {n:,} {score}/6: {words}"),
    "the answer first": diary("{date},{last},{words}", ","),
    "YAML": diary("- date: {date}\n  guesses: [{words}]", ", "),
    "a web page": "<html><nav>1799 about</nav><table><tr><th>Date<th>Guesses"
    + diary("<tr><td>{date}<td><p>{words}", "<br>", "<b>{}</b>"),
    "numbered columns": sheet("Date,1,2,3,4,5,6"),
    "columns in reverse": sheet(TURNS, step=-1),
    "a column of remarks": sheet(f"{TURNS},Notes", "lucky"),
    "dashes": sheet(TURNS, blank="-"),
    "NA": sheet(TURNS, blank="NA"),
    "a row for each guess, latest first": "\n".join(["puzzle,turn,guess", *BY_GUESS[::-1]]),
    "guesses as objects": json.dumps(
        [
            {"day": day, "note": "close", "guesses": [{"word": w, "left": 40} for w in ws.split()]}
            for day, ws in GAMES.items()
        ]
    ),
}


@pytest.mark.parametrize("layout", LOGS)
def test_only_the_guesses_are_read_and_in_their_order(layout):
    assert {game.puzzle: " ".join(game.words) for game in read_log(LOGS[layout]).games} == GAMES


def test_a_word_of_four_letters_with_no_score_loses_its_day_and_no_other():
    log = read_log(LOGS["a remark below"].replace("mould", "moud"))
    assert [game.puzzle for game in log.games] == [1800, 1801]


@pytest.mark.parametrize(
    "text",
    [
        "2026-05-24 got it in 3\n2026-05-25 failed after 6\n2026-05-26 away for 3 days",
        "Day name,Date,Guesses,Solved\nSunday,2026-05-24,3,yes\nMonday,2026-05-25,6,no",
        "Date,Wordle,Quordle\n2026-05-24,3,7\n2026-05-25,X,6",
        "Timestamp,Wordle,Score\n2026-05-25 0:10,1800,3\n2026-05-26 9:00,1801,X",
        json.dumps({"puzzle": [1800, 1801, 1802], "tries": [3, 6, 2], "won": [True, False, False]}),
    ],
)
def test_what_stands_beside_a_score(text):
    assert scores(text) == {("", 1800): 3, ("", 1801): 7}


def test_names_under_each_day():
    assert scores("2026-05-24\nTove: 3\nIdris: X\n2026-05-25\nTove: 4\nIdris: 5") == SCORES
