import pytest
from wordle_coach import wordlists
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.puzzles import date_of
from wordle_coach.engine.reading.answers import read_pairs, read_table

TWO = {1000: "crane", 1001: "moist"}


@pytest.mark.parametrize(
    "text",
    [
        "1000=crane 2024-03-16=moist",
        "#1,000: CRANE, 1.001 = Moist",
        '{"1000": "crane", "1001": "moist"}',
        "1000=crane,1001=moist",
        "Wordle 1000 crane\n1001 moist.",
    ],
)
def test_pairs(text):
    assert read_pairs(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "crane",
        "1000=cran",
        "1000=cranes",
        "2024-13-01=crane",
        "2020-01-01=crane",
        "-5=crane",
        "1=crane 1=moist",
    ],
)
def test_bad_pairs_are_refused(text):
    with pytest.raises(UnreadableError):
        read_pairs(text)


@pytest.mark.parametrize(
    "text",
    [
        "puzzle,date,answer\n1000,2024-03-15,crane\n1001,2024-03-16,moist\n",
        "1000,crane\r\n1001,moist",
        "crane\t1000\nmoist\t1001",
        "1000 crane\n1001 moist",
        'My Wordles\n\nNo.;Word\n"1.000";CRANE\n;\n#1001; Moist*',
        "sep=;\ndate;word\n15.03.2024;crane\n16.03.2024;moist",
        "date,word\n3/15/24 0:00,crane\n3/16/24 0:00,moist",
        'date,word\n"Friday, March 15th, 2024",crane\n16-Mar-24,moist',
        "date,word\n45366,crane\n45367,moist",
        "id,print_date,solution\n7,2024-03-15,crane\n1422,2024-03-16,moist",
        ",puzzle,opener,answer\n0,1000.0,adieu,crane\n1,1001.0,slate,moist",
        "- March 15, 2024 - Wordle #1000: **CRANE**\n- March 16, 2024 - Wordle #1001: **MOIST**",
        "Mar 15 2024 Day 1000 CRANE\nMar 16 2024 Day 1001 MOIST",
        "CRANE #1000 03/15/24\nMOIST #1001 03/16/24 @",
        "March 15, 2024,1000,crane\nMarch 16, 2024,1001,moist",
        "March 15, 2024\n1000\nCRANE\nMarch 16, 2024\n1001\nMOIST",
        "<table><tr><th>No.</th><th>Answer</th></tr><tr><td>1000</td><td><b>CRANE</b></td></tr>\n"
        "<tr><td>1001</td><td>MOIST</td></tr></table>",
        '{"2024-03-15": {"solution": "crane"}, "2024-03-16": {"solution": "moist"}}',
        '{"crane": ["2024-03-15"], "moist": ["2024-03-16"]}',
        '{"at": "2024-03-17", "data": [{"num": 1000, "w": "crane"}, {"num": 1001, "w": "moist"}]}',
        'const past = [[1000, "crane"], [1001, "moist"]];',
        "1000 crane (noun)\n1001 moist (adjective)",
        'The answer to Wordle 1000 was "crane".\nThe answer to Wordle 1001 was "moist".',
        "- date: 2024-03-15\n  word: crane\n- date: 2024-03-16\n  word: moist",
        "past = [\n { number: 1000, word: 'crane' },\n { number: 1001, word: 'moist' },\n];",
        "month,day,word\nMarch 2024,15,crane\nMarch 2024,16,moist",
        "date,word,added\n2024-03-15,crane,2024-03-17\n2024-03-16,moist,2024-03-17",
        '{"dates": ["2024-03-15", "2024-03-16"], "words": ["crane", "moist"]}',
        "| Wordle # | Answer |\n|---|---|\n| 1,000 | crane |\n| 1,001 | moist |",
    ],
)
def test_tables_as_people_save_them(text):
    table = read_table(text)
    assert (table.answers, table.skipped) == (TWO, ())


def test_numbers_settle_the_order_of_day_and_month():
    assert read_table("987,2/3/2024,crane\n988,3/3/2024,moist").answers == {
        987: "crane",
        988: "moist",
    }


@pytest.mark.parametrize("day", ["", "n/a", "#REF!"])
def test_a_first_row_with_no_day_is_not_taken_for_the_titles(day):
    table = read_table(f"puzzle,answer\n{day},stare\n1000,crane\n1001,moist")
    assert (table.answers, table.skipped) == (TWO, (2,))


def test_unreadable_lines_are_named():
    table = read_table("puzzle,answer\n999,not sure\n1000,crane\n1001,moist\ntotal,2")
    assert (table.answers, table.skipped) == (TWO, (2, 5))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No answers"),
        ("nothing to see here", "No answers"),
        ("id,solution\n7,crane\n8,moist", "No column"),
        ("date,word\n1/2/2024,crane\n2/2/2024,moist", "line 2 can be read in two ways"),
        ("puzzle,date,word\n1,2021-06-19,crane", "is puzzle 0, not 1"),
        ("CRANE\n#1000\nMOIST\n#1001", "above its day"),
        ("date,word\n2024-03-14T22:00:00.000Z,crane", "No column"),  # midnight, further east
        ("1000,crane\n1000,moist", "second answer for puzzle 1000 on line 2"),
    ],
)
def test_doubtful_tables_are_refused_without_naming_an_answer(text, cause):
    with pytest.raises(UnreadableError, match=cause) as refusal:
        read_table(text)
    assert "moist" not in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "used = ['crane',\n'moist']",
        "# Used so far\nCRANE\nMOIST\n",
        "Words\ncrane | moist",
        '{"used": ["crane", "moist"]}',
    ],
)
def test_a_bare_list_has_no_days(text):
    table = read_table(text)
    assert (table.answers, table.undated) == ({}, {"crane", "moist"})


CLASSIC = sorted(wordlists.load("answers-2309"))
WEEKS = dict(enumerate(CLASSIC[:20], 1000))


def lines(answers, form="{day},{word}"):
    return [form.format(day=day, date=date_of(day), word=word) for day, word in answers.items()]


def test_a_mistyped_number_gives_way_to_its_date():
    rows = lines(WEEKS, "{date},{day},{word}")
    rows[5] = rows[5].replace("1005", "1050")
    table = read_table("\n".join(rows))
    assert table.answers == WEEKS
    assert "line 6" in str(table.notes[0])


def test_a_mistyped_date_with_no_number_is_left_out():
    rows = lines(WEEKS, "{date},{word}")
    rows[5] = rows[5].replace("2024", "2023")
    table = read_table("\n".join(rows))
    assert (table.answers, table.skipped) == ({d: w for d, w in WEEKS.items() if d != 1005}, (6,))


def test_numbers_that_slide_against_the_dates_are_refused():
    rows = [f"{date_of(day)},{day + (day > 1014)},{word}" for day, word in WEEKS.items()]
    with pytest.raises(UnreadableError, match=r"line 16, .* no single slip"):
        read_table("\n".join(rows))


def test_a_title_or_a_total_is_no_answer():
    titled = read_table("\n".join(["The last 20, updated DAILY", *lines(WEEKS, "#{day} {word}")]))
    assert (titled.answers, titled.skipped) == (WEEKS, (1,))
    bare = read_table("\n".join(["About", "A", *WEEKS.values(), "Total: 20"]))
    assert (bare.answers, bare.undated) == ({}, {*WEEKS.values()})


def test_words_that_begin_as_months_and_weekdays_do():
    answers = dict(enumerate(["money", "maybe", "march", "decay", "sunny"], 1000))
    for form in ("{word} {date}", "{word} {date:%d %B %Y}"):
        assert read_table("\n".join(lines(answers, form))).answers == answers
