"""Small invented files in the layouts of real ones, and texts that were once misread."""

from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from wordle_coach.engine.errors import CoachError, UnreadableError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.reading.chat.reader import read_chat_file
from wordle_coach.engine.reading.logs import read_log, read_log_file
from wordle_coach.engine.reading.own_lists import read_own_lists
from wordle_coach.engine.rules import score
from wordle_coach.server.__main__ import main
from wordle_coach.server.home import open_coach
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.import_game import import_game
from wordle_coach.server.tools.partition_stats import partition_stats
from wordle_coach.server.tools.read_picture import read_picture

CASES = Path(__file__).parent / "cases"
ANSWERS = dict(enumerate(["niece", "visit", "couch", "stuff", "divot", "clang"], 1800))
OPENERS = {"Tove Lind": "stare", "Idris": "adieu", "Wren": "crane"}
NIECE = "puzzle=1800 stare:BBBBG mould:BBBBB niece:GGGGG"


@pytest.fixture
def coach(lexicon):
    return Coach(lexicon, advisor=None)


def text_of(name):
    return (CASES / name).read_text(encoding="utf-8")


def first_rows(chat):
    return {(share.player, share.puzzle): share.patterns[0] for share in chat.shares}


@pytest.mark.parametrize(
    "name",
    [
        "discord.csv",
        "form-responses.tsv",
        "messenger-encrypted.json",
        "telegram-account.json",
        "telegram.html",
        "whatsapp-copied.txt",
    ],
)
def test_three_players_with_six_days_each(name):
    chat = read_chat_file(CASES / f"chat-{name}")
    assert chat.skipped == {}
    assert first_rows(chat) == {
        (player, day): score(opener, answer)
        for player, opener in OPENERS.items()
        for day, answer in ANSWERS.items()
    }


def test_a_chat_in_the_language_of_the_users_lists():
    answers = enumerate(["perro", "campo", "mundo", "verde", "playa", "noche"], 1512)
    path = CASES / "spanish" / "chat.txt"
    expected = {("Nuria", day): score("salir", answer) for day, answer in answers}
    assert first_rows(read_chat_file(path, own=True)) == expected
    assert read_chat_file(path).skipped == {"another game": 6}


def test_a_share_in_the_language_of_the_users_lists():
    coach = Coach(Lexicon(own=read_own_lists(CASES / "spanish")), advisor=None)
    board = import_game(coach, "La palabra del día #1512 2/6\n\n⬛⬛⬛⬛🟨 salir\n🟩🟩🟩🟩🟩 perro")
    assert (board.game, board.problems) == ("puzzle=1512 salir:BBBBY perro:GGGGG", [])


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("case-notation.txt", "stare:BYBYB cloud:BBBBB birth:BGGGG"),
        ("nyt-state.json", f"mode=normal {NIECE}"),
        ("list-with-remark.txt", "stare:BYBYB cloud:BBBBB mirth:GGGGG"),
        ("after-connections.txt", NIECE),
        ("c-for-correct.txt", "about:BBBBB mince:BGYGG"),
        ("transcript.txt", "stare:BBBBG endue:YYBBG niece:GGGGG"),
        ("custom-hard.txt", "mode=hard crane:BBYYB tango:BGGGG mango:GGGGG"),
    ],
)
def test_games(coach, name, game):
    board = import_game(coach, text_of(f"game-{name}"))
    assert (board.game, board.problems) == (game, [])


def test_a_custom_puzzle_of_seven_letters(coach):
    with pytest.raises(UnreadableError) as refusal:
        import_game(coach, text_of("game-custom-seven.txt"))
    assert refusal.value.fact.code == "not_five_wide"


def test_a_log_of_scores():
    games = read_log_file(CASES / "log-scores.csv").games
    assert Counter(game.player for game in games) == {"Tove": 4, "Idris": 4}
    assert [game.score for game in games] == [3, 4, 4, 5, 5, 3, 3, 4]


def test_a_log_of_words():
    games = read_log_file(CASES / "log-words.txt").games
    assert [(game.puzzle, game.score, game.words) for game in games] == [
        (day, 3, ("stare", "mould", ANSWERS[day])) for day in (1800, 1801, 1802)
    ]


def test_the_days_answer_ends_a_logged_game():
    log = read_log("2026-05-29 stare cloud clang lucky", answers=ANSWERS)
    assert [(game.score, game.words) for game in log.games] == [(3, ("stare", "cloud", "clang"))]
    assert log.word_notes[0]["words"] == ["lucky"]


def test_a_game_counted_from_its_words_is_shown():
    log = read_log("2026-05-29 tough stare cloud clang", answers=ANSWERS)
    (note,) = log.word_notes
    assert [game["words"] for game in note["games"]] == [("tough", "stare", "cloud", "clang")]


def test_a_log_with_a_column_of_colours_for_each_guess():
    (game,) = read_log_file(CASES / "log-colour-columns.csv").games
    assert f"puzzle={game.puzzle} {' '.join(map(str, game.rows))}" == NIECE


def test_a_typo_costs_its_game_only_the_words(lexicon):
    log = read_log_file(CASES / "log-one-typo.json", answers=ANSWERS, accepted=lexicon.pool())
    kept = [(game.puzzle, game.score, len(game.rows)) for game in log.games]
    assert kept == [(1799, 3, 3), (1800, 3, 0), (1801, 3, 3)]
    assert log.word_notes[0]["why"] == Fact("log_word_not_accepted", word="moulq")


@pytest.mark.parametrize(
    ("name", "averages"),
    [
        ("several-games.json", {"Wren": 3.00, "Idris": 4.00}),
        ("posted-late.csv", {"Wren": 3.67, "Idris": 4.00}),
    ],
)
def test_leagues(name, averages):
    games = read_log_file(CASES / f"league-{name}").games
    scores = {game.player: [g.score for g in games if g.player == game.player] for game in games}
    assert {player: round(fmean(own), 2) for player, own in scores.items()} == averages


def test_a_shopping_list_is_no_league():
    with pytest.raises(UnreadableError) as refusal:
        read_log_file(CASES / "league-shopping.csv")
    assert refusal.value.fact.code == "log_not_wordle"


@pytest.mark.parametrize("tool", ["save_to_journal", "compare_friends"])
def test_a_refused_log_is_a_failure_at_the_command_line(monkeypatch, tool):
    monkeypatch.setattr("sys.argv", ["wordle-coach", tool, str(CASES / "league-shopping.csv")])
    with pytest.raises(SystemExit) as end:
        main()
    assert end.value.code == 1


@pytest.mark.parametrize(
    ("name", "rows", "doubt"),
    [
        ("non-word", "perro:BBBBG radio:BBYBG mundo:GGGGG", "row_reads_unlisted"),
        ("gap-in-grid", "?????:BYBBB ?????:BBGYB ?????:GBGBY ?????:GGGGG", "gap_in_board"),
    ],
)
def test_pictures_that_are_read_with_a_doubt(coach, name, rows, doubt):
    board = read_picture(coach, str(CASES / f"picture-{name}.png"))
    assert (board.game, board.sure, board.doubts[0].message.code) == (rows, False, doubt)


def test_colours_in_the_letters_are_a_doubt(coach):
    board = read_picture(coach, str(CASES / "picture-coloured-letters.png"))
    assert "colours_unusual" in [doubt.message.code for doubt in board.doubts]
    assert not board.sure


def test_rows_of_three_and_four_letters_are_no_board(coach):
    with pytest.raises(UnreadableError) as refusal:
        read_picture(coach, str(CASES / "picture-short-rows.png"))
    assert refusal.value.fact.code == "picture_no_board"


def test_a_guess_that_is_also_an_everyday_word(coach):
    board = import_game(coach, "about bbbbb mince")
    assert (board.game, board.pending, board.problems) == ("about:BBBBB", "mince", [])


def test_four_greens_and_a_yellow_get_repairs_for_both_readings(coach):
    board = import_game(coach, "crane GGGGY")
    repairs = {repair for problem in board.problems for repair in problem.repairs}
    assert (board.game, board.status) == ("crane:GGGGY", "inconsistent")
    assert repairs >= {"crane:BBBBY", "crane:GGGGB"}


def test_a_bare_link_is_no_game(coach):
    with pytest.raises(UnreadableError) as refusal:
        import_game(coach, "https://www.nytimes.com/games/wordle/index.html")
    assert refusal.value.fact.code == "no_game_found"


def test_parameters_as_people_give_them(coach):
    assert import_game(coach, grays="auto").game == "grays=auto"
    for board in (
        import_game(coach, "crane, moist", answer='"moist"'),
        import_game(coach, 'crane, moist answer="moist"'),
    ):
        assert board.game == "crane:BBBBB moist:GGGGG"


def test_an_outcome_of_four_colours():
    with pytest.raises(CoachError) as refusal:
        partition_stats(open_coach(), "", "crane", outcome="BYBB")
    assert refusal.value.fact.code == "not_five_colours"
