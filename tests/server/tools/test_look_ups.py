"""find_words and lookup_word, on both the exact search and the numpy playout."""

from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools.common.base import Coach


def test_find_words_pages_and_puts_likely_words_first(ask):
    game = "later:BGBBB spink:GBBBB"
    everything = ask("find_words", game)
    assert (everything.total, everything.unlikely) == (28, everything.words[6:])
    assert ask("find_words", game, limit=5, offset=25).words == everything.words[25:]
    assert ask("find_words", template="f?or_").words[:2] == ["fjord", "flora"]
    probes = ask("find_words", game, filters="new_letters").words
    assert probes
    assert not set("".join(probes)) & set("laterspink")


def test_gaps_in_the_history_are_noted_for_the_fresh_pool(cache):
    coach = Coach(Lexicon(cache, lambda: {0: "cigar", 1: "rebut"}), Advisor())
    whole, gappy = (
        call(coach, find_tool("count_remaining"), {"game": f"pool=fresh puzzle={n} catch:BGGGG"})
        for n in (2, 10)
    )
    assert not whole.notes
    assert "8 earlier puzzles" in gappy.notes[0]


def test_lookup_word(ask):
    found = [ask("lookup_word", word=word) for word in ("Crane", " tarse", "qxzjv")]
    assert [(r.accepted, r.likely) for r in found] == [(True, True), (True, False), (False, False)]
