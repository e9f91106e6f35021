"""A game that is not a plain game string: a share, or rows in any notation."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...checking.problems import MISSING, Problem, find_problems
from ...clues import Clues
from ...errors import UnreadableError
from ...facts import Fact
from ...game import Game
from ...history import uses
from ...lexicon import Lexicon
from ...puzzles import date_of
from ...rules import LENGTH, LOST, ROWS, Row, score
from ..cleaning import clean, quoted
from ..days import read_date
from ..header import ARCHIVE, HEADER, LOOK_ALIKE, Header, as_wordle, own_title
from ..squares import SQUARE, TILE_OF, has_letter_tiles
from .colours import NAMED, read_colours, uncased
from .grammar import Line, Placing, ends_text, place
from .reader import Draft, check_length
from .settings import Settings, put, take_settings
from .structured import flatten
from .tokens import ROW_TITLE

_TITLE = r"(?:guess|words?|row|results?|patterns?|colou?rs?|feedback|score)"
_FURNITURE = re.compile(
    r"https?://\S+|^(?=.{0,80}\|)[ :|+-]{3,200}$|wordle ?bot|\(normal mode assumed\)|^sep=.$"
    r"|\b(?:skill|luck):? \d\d?\b(?![ ,] ?\d)(?:/99)?"
    r"|\b[1-5](?:st|nd|rd|th) letter(?=, \w,)|(?<=present) in another position"
    rf"|^[^\w\n]*{_TITLE}(?:[ ,;|*]+{_TITLE})+[ |*]*$"  # a table's titles
    r"|(?P<kept>\b(?:guess|word) ?\d?'? ?[:=]\W{0,3}\w{5}\W{1,6})(?:color|score)(?='? ?[:=])",
    re.IGNORECASE | re.MULTILINE,
)
_NEW = re.compile(r"\W*(?:game: )?(?:new(?: game)?|empty|none|null|\"\"|'')\W*", re.I)
_QUOTED_LINE = re.compile(r"^ *>(?!!).*$", re.MULTILINE)
_BARE_SCORE = re.compile(r"^(?=[1-6X]/6\*? *$)", re.MULTILINE)
_ROW_NUMBER = re.compile(rf"^\W*(?:{ROW_TITLE} #?)?([1-6])[.):] ", re.I | re.M)
_TILES = re.compile(f"{SQUARE}{{{LENGTH}}}")
_GRID = re.compile(rf"(?:.*\n){{0,4}}?(?:\n{{0,2}}.*{SQUARE}.*)+")
_OTHER = re.compile(rf"^.*{SQUARE}.*$|(?:{LOOK_ALIKE.pattern})[\d,]*", re.I | re.M)
_CLUE = re.compile(rf"(?:{'|'.join(NAMED)})s?|[^ai]")  # a colour, or a letter that is no word
_QUOTE_LENGTH, _MOST_QUOTES = 60, 3
_NEARBY = 31  # puzzles, by which a number or a date may slip
# Clues that a sixth word may ignore. Coloured by another day's answer, 98% of 1,249 real six-row
# games ignore more; by their own, none of the 4 real losses does.
_MOST_IGNORED = 3


def read_text(original: str, lexicon: Lexicon, given: Settings) -> Draft:
    text = unicodedata.normalize("NFKC", clean(flatten(original))).replace("—", "--")
    text, case_doubt = uncased(as_wordle(text, own_title([text])) if lexicon.own else text)
    header, said, text = _take_header(_FURNITURE.sub(r"\g<kept>", text))
    if _NEW.fullmatch(text):
        return Draft.of(given)
    settings, text = take_settings(text)
    placing = place(text, lexicon.pool())
    check_length(len(placing.rows))
    for statement in (token for token in placing.stated if token.kind == "statement"):
        put(said, statement.text, statement.value[0])
    draft = Draft.of(said | settings | given)
    if has_letter_tiles(original):  # any other word in Discord's status may be the answer
        placing = placing._replace(bare=[], left=[])
    if placing.rows:
        draft = _with_rows(draft, placing, lexicon)
    elif placing.bare:
        draft = _with_words(draft, text, placing, header, lexicon)
    if header and not draft.game.rows:
        raise UnreadableError("share_has_no_grid")
    if not draft.game.rows and (placing.left or not (settings or said or placing.bare)):
        raise UnreadableError("no_game_found")
    rows, won = len(draft.game.rows), draft.game.won
    whole = bool(header and rows == min(header.score, ROWS) and won == (header.score != LOST))
    doubts = [_doubt(draft.game, case_doubt)] if case_doubt else []
    numbers, first = [*map(int, _ROW_NUMBER.findall(text))], draft.game.summarised + 1
    if len(numbers) == rows and {*numbers} - {1} and numbers != [*range(first, first + rows)]:
        doubts.append(_doubt(draft.game, Fact("rows_out_of_order", numbers=numbers)))
    if header and not whole:
        told = "X" if header.score == LOST else header.score
        doubts.append(Problem(0, Fact("share_against_grid", score=told, rows=rows, won=won)))
    draft = _with_leftovers(draft, text, placing, whole)
    return replace(
        draft, doubts=(*draft.doubts, *doubts), shared=bool(header or _TILES.search(text))
    )


def _take_header(text: str) -> tuple[Header | None, Settings, str]:
    """A share's header, the settings in it, and the text without it or other games' squares."""
    own = _QUOTED_LINE.sub("", text)
    text = own if HEADER.search(own) else _BARE_SCORE.sub("Wordle ", text)
    found = [(Header.of(m), _GRID.match(text, m.end())) for m in HEADER.finditer(text)]
    if len({(header.puzzle, header.score) for header, _ in found if header.puzzle}) > 1:
        raise UnreadableError("several_shares")
    whole = [g for h, g in found if g and len(_TILES.findall(g[0])) == min(h.score, ROWS)]
    if grid := max(whole, key=lambda grid: len(grid[0]), default=None):
        text = _OTHER.sub("", text[: grid.start()]) + grid[0] + _OTHER.sub("", text[grid.end() :])
    text = HEADER.sub("\n", text)
    if (other := LOOK_ALIKE.search(text)) and not re.search(r"(?i)\b[gyb]{5}\b", text):
        raise UnreadableError("another_games_share", header=quoted(" ".join(other[0].split()), 30))
    header = max((h for h, _ in found), key=lambda header: header.puzzle or 0, default=None)
    said: Settings = {}
    if archive := ARCHIVE.search(text):
        said |= {"archive": "yes", "puzzle": str(read_date(archive["date"]))}
    said |= {"mode": "hard"} if header and header.hard else {}
    said |= {"puzzle": str(header.puzzle)} if header and header.puzzle is not None else {}
    return header, said, ARCHIVE.sub("", text)


def _doubt(game: Game, why: Fact, others: Sequence[Game] = ()) -> Problem:
    """A doubt whose repairs are the complete readings, for the player to choose among."""
    whole = (each for each in (game, *others) if each.rows and MISSING not in str(each))
    return Problem(0, why, tuple(dict.fromkeys(whole)))


def _with_rows(draft: Draft, placing: Placing, lexicon: Lexicon) -> Draft:
    words = [word.text if word else MISSING for word, _ in placing.rows]
    colours = [colours.value for _, colours in placing.rows]
    if set(words) == {MISSING} and not any(len(run) in (0, LENGTH) for run in colours):
        raise UnreadableError("not_five_wide")
    legend = {t.text: TILE_OF.get(t.value[0], "") for t in placing.stated if t.kind == "legend"}
    if len({symbol.lower() for symbol in legend}) == len(legend):  # or else case tells them apart
        legend = {symbol.lower(): tile for symbol, tile in legend.items()}
    readings, doubt = read_colours(colours, legend)
    boards = [
        replace(draft.game, rows=tuple(map(Row, words, (p or MISSING for p in patterns))))
        for patterns in readings
    ]
    if doubt:
        working = [b for b in boards if not any(p.fatal for p in find_problems(b, lexicon))]
        usual = all(set(run) <= set("GYB") for run in colours)  # as results spell them
        boards = boards if usual else working or boards
        draft = replace(draft, doubts=(_doubt(boards[0], doubt, working),))
    typed = [word.text for word in placing.bare if word.text != draft.answer]
    return replace(draft, game=boards[0], pending="" if boards[0].over else "".join(typed))


def _with_words(
    draft: Draft, text: str, placing: Placing, header: Header | None, lexicon: Lexicon
) -> Draft:
    """Words alone are coloured by the answer, which is the last of them if a header says so.

    A whole game of a past puzzle needs none.
    """
    words = [word.text for word in placing.bare]
    answer = draft.answer or (words[-1] if header and header.score == len(words) <= ROWS else "")
    if not (key := answer or _past_answer(draft.game, words, lexicon)) or draft.game.practice:
        if words[1:] or not (placing.stated or placing.left or ends_text(text, placing.bare[0])):
            raise UnreadableError("words_without_colours", words=words[:ROWS])
        return replace(draft, pending=words[0])
    game = replace(draft.game, rows=tuple(Row(word, score(word, key)) for word in words))
    lines = {text.count("\n", 0, word.start) for word in placing.bare}
    doubts = () if len(lines) in (1, len(words)) else (_doubt(game, Fact("uneven_list")),)
    notes = (
        ()
        if answer or game.won
        else (Fact("coloured_by_puzzle", puzzle=game.puzzle, day=date_of(game.puzzle or 0)),)
    )
    return replace(draft, game=game, answer=answer, doubts=doubts, notes=notes)


def _past_answer(game: Game, words: Sequence[str], lexicon: Lexicon) -> str:
    """The answer of the game's puzzle, if it has ended and `words` are a whole game of it.

    A win bears the puzzle's number out. Any six words lose to almost any answer, so a loss is
    refused unless its last word could be a try at this one.
    """
    history, puzzle, (*earlier, last) = lexicon.history(), game.puzzle, words
    if puzzle is None or puzzle not in history or game.practice or game.summary or not earlier:
        return ""
    if (answer := history[puzzle]) in earlier or len(words) != ROWS or last == answer:
        return answer if last == answer else ""
    clues = Clues.of([Row(word, score(word, answer)) for word in earlier])
    won_nearby = any(abs(day - puzzle) <= _NEARBY for day in uses(history, last))
    if won_nearby or len(clues.violations(last, "strict")) > _MOST_IGNORED:
        raise UnreadableError("words_against_puzzle", puzzle=puzzle, day=date_of(puzzle))
    return answer


def _with_leftovers(draft: Draft, text: str, placing: Placing, whole: bool) -> Draft:
    """What the grammar did not place is quoted: in a note if it is harmless, or in a doubt."""

    def quotes(stretches: Sequence[Line]) -> Iterator[str]:
        for stretch in stretches[:_MOST_QUOTES]:
            words = text[stretch[0].start : stretch[-1].end]
            hidden = re.sub(f"(?i){draft.answer}", "…", words) if draft.answer else words
            yield quoted(hidden, _QUOTE_LENGTH)

    if unsafe := [s for s in placing.left if not _is_harmless(s, text, placing, draft.game, whole)]:
        doubt = _doubt(draft.game, Fact("text_left_over", quotes=[*quotes(unsafe)]))
        return replace(draft, doubts=(*draft.doubts, doubt))
    notes = [Fact("text_not_read", quotes=[*quotes(placing.left)])] if placing.left else []
    return replace(draft, notes=(*draft.notes, *notes))


def _is_harmless(stretch: Line, text: str, placing: Placing, game: Game, whole: bool) -> bool:
    """Whether these tokens can be no row, clue or setting, and no remark on whose a row is."""
    placed = [token for row in placing.rows for token in row if token] or placing.bare
    later = [token.start for token in placed if token.start > stretch[0].start]
    leads_a_row = later and "\n" not in text[stretch[-1].end : min(later)]
    if leads_a_row or any(token.kind not in ("word", "talk") for token in stretch):
        return False
    if whole or (game.over and not later):  # no row can be missing
        return True
    clues = (token.kind == "word" or _CLUE.fullmatch(token.text) for token in stretch)
    return not (any(clues) or 0 < len(later) < len(placed))
