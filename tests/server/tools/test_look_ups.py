"""find_words and lookup_word, on both the exact search and the numpy playout."""


def test_find_words_pages_and_puts_likely_words_first(ask):
    game = "later:BGBBB spink:GBBBB"
    everything = ask("find_words", game)
    assert (everything.total, everything.unlikely) == (28, everything.words[7:])
    assert ask("find_words", game, limit=5, offset=25).words == everything.words[25:]
    assert ask("find_words", template="f?or_").words[:2] == ["fjord", "flora"]
    probes = ask("find_words", game, filters="new_letters").words
    assert probes
    assert not set("".join(probes)) & set("laterspink")


def test_find_words_counts_an_offensive_word_but_does_not_list_it(ask):
    found = ask("find_words", template="sam__")
    assert found.total == len(found.words) + 1 and "sambo" not in found.words
    assert [note.code for note in found.notes] == ["found_offensive"]


def test_lookup_word(ask):
    found = [ask("lookup_word", word=word) for word in ("Crane", " tarse", "qxzjv")]
    assert [(r.accepted, r.likely) for r in found] == [(True, True), (True, False), (False, False)]
