"""A game that is not a plain game string: a share, rows in any notation, and talk round them."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace

from ...checking.problems import MISSING, MOST_REPAIRS, Problem, find_problems
from ...coaching.spoilers import echoed
from ...errors import UnreadableError
from ...facts import Fact
from ...game import Game
from ...lexicon import Lexicon
from ...rules import ALL_GREEN, LENGTH, ROWS, Row, score
from ..cleaning import LETTER, clean, quoted
from ..header import HEADER, LOOK_ALIKE, LOST, Header, as_wordle, own_title
from ..legend import Legend, read_colours, take_legend, uncased
from ..squares import SQUARE, has_letter_tiles
from ..vocabulary import ASIDE, CUE
from .leftovers import cut_short, row_like, unread, with_unread_rows
from .outcome import told_ending
from .pairing import Pairing, pair
from .reader import Draft, check_length
from .settings import Settings
from .statements import take_settings, take_statements
from .structured import flatten
from .tokens import Colours, Word, scan

_QUOTED_LINE = re.compile(r"^ *>(?!!).*$", re.MULTILINE)
_FURNITURE = re.compile(
    r"https?://\S+|^(?=.{0,80}\|)[ :|+-]{3,200}$|wordle ?bot|\b(?:skill|luck):? \d\d?\b(?![ ,] ?\d)"
    r"(?:/99)?|\b[1-5](?:st|nd|rd|th) letter(?=, \w,)|(?<=present) in another position",
    re.IGNORECASE | re.MULTILINE,
)
_THEN = re.compile(r"\bafter (?:that|which)\b", re.IGNORECASE)  # so that AFTER joins no list
_NEW = re.compile(r"\W*(?:game: )?(?:new(?: game)?|empty|none|null|\"\"|'')\W*(?:normal.*)?", re.I)
_SUPPOSED = re.compile(rf"(?:{ASIDE})(?: [\w'’]+){{0,2}}[^\w\n.?!]{{1,3}}$", re.I)
_SIGNED = re.compile(rf"\n(?!{CUE}:|me:|now:|today:|row|\w*th:){LETTER}+: $", re.I)  # 'Wife: '
_TILES = re.compile(f"{SQUARE}{{{LENGTH}}}")
_GRID = re.compile(rf"(?:.*\n){{0,4}}?(?:\n{{0,2}}.*{SQUARE}.*)+")
_OTHER = re.compile(rf"^.*{SQUARE}.*$|(?:{LOOK_ALIKE.pattern})[\d,]*", re.I | re.M)
_EXAMPLE = "as in 'crane:BYBBG' (G green, Y yellow, B gray)"


def read_free_text(original: str, lexicon: Lexicon, given: Settings) -> Draft:
    text = unicodedata.normalize("NFKC", clean(flatten(original))).replace("—", "--")
    text, unsure_of_case = uncased(as_wordle(text, own_title([text])) if lexicon.own else text)
    header, text = _take_header(_THEN.sub("then", _FURNITURE.sub("", text)))
    legend, text = take_legend(text)
    settings, text = take_settings(text)
    colours = [token for token in scan(text) if isinstance(token, Colours)]
    check_length(len(colours))
    said, text = take_statements(text, colours)
    said |= {"mode": "hard"} if header and header.hard else {}
    said |= {"puzzle": str(header.puzzle)} if header and header.puzzle is not None else {}
    draft = Draft.of(said | settings | given)
    tokens = scan(text)
    colours = [token for token in tokens if isinstance(token, Colours)]
    pairing = pair(text, tokens, lexicon.pool(draft.game.pool, draft.game.puzzle))
    if colours and not any(pairing.words) and all(len(run.symbols) != LENGTH for run in colours):
        raise UnreadableError("No row has five tiles, and only five-letter puzzles are covered.")
    if has_letter_tiles(original):  # any other word in it may be the answer
        pairing = replace(pairing, guesses=[], strays=[])
    pairing, colours = with_unread_rows(text, pairing, colours)
    if colours:
        draft = _with_rows(draft, pairing, colours, legend, lexicon)
        draft = _with_unsure_rows(draft, text, pairing)
    elif pairing.guesses:
        draft = _words_alone(draft, text, pairing, header)
    elif header or settings or said or _NEW.fullmatch(original):
        draft = replace(draft, notes=_ignoring(pairing.strays, draft.answer))
    else:
        raise UnreadableError(f"No game was found. Give each guess with its colours, {_EXAMPLE}.")
    if unsure_of_case:
        draft = _doubted(draft, "Capitals were read as green, and small letters as yellow")
    draft = _with_leftovers(draft, text, pairing, colours)
    draft = replace(draft, shared=bool(header or _TILES.search(text)))
    return _against_header(draft, header) if header else draft


def _doubted(draft: Draft, why: str, others: Sequence[Game] = (), row: int = 0) -> Draft:
    whole = (game for game in (draft.game, *others) if game.rows and MISSING not in str(game))
    repairs = tuple(dict.fromkeys(whole))[:MOST_REPAIRS]
    doubt = Problem(row, Fact(f"{why}. Confirm the board, or retype it {_EXAMPLE}."), repairs)
    return replace(draft, doubts=(*draft.doubts, doubt))


def _with_leftovers(draft: Draft, text: str, pairing: Pairing, colours: list[Colours]) -> Draft:
    mentions = unread(text, pairing, colours)
    for at in cut_short(colours, mentions):
        draft = _doubted(draft, "Some of this row's colours may be unread", row=at + 1)
    if row_like(text, pairing, colours):
        draft = _doubted(draft, "A line looks like a row, but its colours could not be read")
    note = f"Colours that were not read as part of a row: {_some([m[0] for m in mentions])}."
    return replace(draft, notes=(*draft.notes, note)) if mentions else draft


def _with_unsure_rows(draft: Draft, text: str, pairing: Pairing) -> Draft:
    """Doubts the rows that may be talk: a what-if, somebody else's, or a word near the colours."""
    game, unsure = draft.game, pairing.unsure
    rows = [*zip(pairing.words, game.rows, strict=True)]
    leads = [(text[: word.start][-60:] if word else "", row) for word, row in rows]
    real = tuple(row for lead, row in leads if not (_SUPPOSED.search(lead) or _SIGNED.search(lead)))
    if 0 < len(real) < len(rows):
        likelier = replace(draft, game=replace(game, rows=real))
        return _doubted(likelier, "A row may be a what-if, or of another game", [game])
    if not unsure:
        return draft
    others = [replace(game, rows=tuple(row for word, row in rows if word not in unsure))]
    words = sorted({*filter(None, pairing.words), *pairing.guesses, *pairing.strays})
    for dropped in unsure if len(words) == len(rows) + 1 else ():
        kept = zip((word for word in words if word != dropped), game.rows, strict=True)
        others.append(replace(game, rows=tuple(Row(w.letters, row.pattern) for w, row in kept)))
    return _doubted(draft, "It is unclear which words are the guesses", others)


def _take_header(text: str) -> tuple[Header | None, str]:
    """A whole grid under a header is the game, and any other squares are other games'."""
    if HEADER.search(own := _QUOTED_LINE.sub("", text)):
        text = own
    found = [(Header.of(m), m, _GRID.match(text, m.end())) for m in HEADER.finditer(text)]
    found = [(h, grid) for h, m, grid in found if grid or not text[: m.start()][-2:-1].isalpha()]
    if len({(header.puzzle, header.score) for header, _ in found if header.puzzle}) > 1:
        raise UnreadableError("The text holds several shares. A whole chat goes to infer_openers.")
    whole = [g for h, g in found if g and len(_TILES.findall(g[0])) == min(h.score, ROWS)]
    if grid := max(whole, key=lambda grid: len(grid[0]), default=None):
        text = _OTHER.sub("", text[: grid.start()]) + grid[0] + _OTHER.sub("", text[grid.end() :])
    text = HEADER.sub("\n", text)
    if (other := LOOK_ALIKE.search(text)) and not re.search(r"(?i)\b[gyb]{5}\b", text):
        raise UnreadableError(
            f"{quoted(' '.join(other[0].split()), 30)} is a share from another game. Give only "
            f"the Wordle share, or type the rows, {_EXAMPLE}."
        )
    return max((h for h, _ in found), key=lambda header: header.puzzle or 0, default=None), text


def _with_rows(
    draft: Draft, pairing: Pairing, colours: list[Colours], legend: Legend, lexicon: Lexicon
) -> Draft:
    def board(patterns: Sequence[str]) -> Game:
        pairs = zip(pairing.words, patterns, strict=True)
        rows = [(w.letters if w else draft.answer if p == ALL_GREEN else "", p) for w, p in pairs]
        return replace(draft.game, rows=tuple(Row(w or MISSING, p or MISSING) for w, p in rows))

    readings, doubt = read_colours([run.symbols for run in colours], legend)
    boards = [*map(board, readings)]
    if doubt:
        working = [b for b in boards if not any(p.fatal for p in find_problems(b, lexicon))]
        usual = all(set(run.symbols) <= set("GYB") for run in colours)  # as results spell them
        boards = boards if usual else working or boards
        draft = _doubted(draft, doubt, working)
    last = pairing.guesses[-1] if pairing.guesses else None
    pending = last if last and last.start >= colours[-1].end and not boards[0].over else None
    played = {row.word for row in boards[0].rows}
    ignored = [word for word in pairing.guesses + pairing.strays if word != pending]
    typed = "".join(echoed([pending.letters], draft.answer)) if pending else ""
    notes = _ignoring(ignored, draft.answer, played)
    return replace(draft, game=boards[0], pending=typed, notes=notes)


def _words_alone(draft: Draft, text: str, pairing: Pairing, header: Header | None) -> Draft:
    guesses = [word for word in pairing.guesses if word not in pairing.asides] or pairing.guesses
    spare = pairing.guesses + pairing.strays
    answer, told = draft.answer, tuple[str, ...]()
    if not answer and not draft.game.practice:
        answer, guesses = told_ending(text, guesses, spare, header)
        won = answer == guesses[-1].letters
        told = ("Read as a win, so the last word is the answer.",) if won else ()
    words = [word.letters for word in guesses]
    notes = _ignoring(spare, answer, words)
    if answer and not draft.game.practice:
        game = replace(draft.game, rows=tuple(Row(word, score(word, answer)) for word in words))
        draft = replace(draft, game=game, answer=answer, notes=(*told, *notes))
        mixed = len({word in pairing.listed for word in guesses if word.letters != answer}) > 1
        return _doubted(draft, "Some of these words may be only talk") if mixed else draft
    if len(words) == 1:
        return replace(draft, pending=words[0], notes=notes)
    raise UnreadableError(
        f"These words have no colours: {_some(words)}. Give each with its colours, {_EXAMPLE}, "
        "or give import_game the `answer` to colour them by."
    )


def _ignoring(words: Sequence[Word], answer: str, played: Collection[str] = ()) -> tuple[str, ...]:
    ignored = echoed((word.letters for word in words if word.letters not in played), answer)
    return (f"Ignored, for want of colours: {_some(ignored)}.",) if ignored else ()


def _some(words: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(words))
    return ", ".join(distinct[:ROWS]).upper() + (" and more" if distinct[ROWS:] else "")


def _against_header(draft: Draft, header: Header) -> Draft:
    """Adds a doubt where the rows are not those that the share's score tells of."""
    game = draft.game
    if len(game.rows) == min(header.score, ROWS) and game.won == (header.score != LOST):
        return draft
    said = f"The share says {'X' if header.score == LOST else header.score}/6"
    if not game.rows:
        raise UnreadableError(f"{said} but has no grid. Give each row, {_EXAMPLE}.")
    ending = "ends in a win" if game.won else "has no winning row"
    message = f"{said}, but the grid has {len(game.rows)} row(s) and {ending}. Is a row missing?"
    return replace(draft, doubts=(*draft.doubts, Problem(0, Fact(message))))
