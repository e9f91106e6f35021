"""Results that others have published, worked out again with no opening book.

The totals and the openers PALET, LANTS and THUMP are Alex Selby's (alex1770/wordle). The set of six
words is Virgile Andreani's (alexandres/magicwordschallenge). That ten words can identify any
accepted word is in Laurent Poirrier's notes (poirrier.ca/notes/wordle-fixed).
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from ... import wordlists
from ...engine.errors import UnreadableError
from ...engine.lab import covers, fixed, guarantees, openers
from ...engine.lab.safe_trees import safe_tree
from ...engine.lab.sweep import Lab
from ...engine.lexicon import Pool
from ...engine.position import Position
from ...engine.rules import ROWS, Mode
from ...engine.solving.trees import Tree
from ...wording import counted
from .report import Report, StudyRow, StudyTable, named, polite

TOP_TENS: dict[Mode, dict[str, int]] = {
    "normal": {
        "tarse": 11219, "salet": 11235, "caret": 11252, "sater": 11261, "torse": 11265,
        "carte": 11268, "carle": 11270, "reast": 11270, "tared": 11272, "trace": 11275,
    },
    "hard": {
        "tarse": 11627, "plast": 11653, "least": 11654, "reast": 11654, "slart": 11660,
        "trape": 11664, "tarns": 11667, "clart": 11674, "clast": 11675, "leapt": 11678,
    },
}  # fmt: skip
SALET: dict[Mode, int] = {"normal": 7897, "hard": 8099}
ALWAYS_WIN = ("slant", "price", "dough", "balmy"), ("bawdy", "flung", "porch", "smite")
ANY_FIT_WINS = ("carve", "downy", "plumb", "sight")
SIX_WORDS = ("combo", "fatty", "grrrl", "spuds", "venge", "whilk")
LANTS, THUMP = 52_896, 58_715  # the best totals known with all 12,972 words as answers

_EVERY_WORD, _ANSWERS = "guesses-12972", "answers-2309"
_STEPS = 40_000  # in an attempt at a set of words: a minute or more, if it fails

Agreement = Literal["matched", "bettered", "not reached"]


class Claim(NamedTuple):
    published: str
    found: str
    verdict: Agreement
    tree: Tree | None = None


def _verdict(matched: object) -> Agreement:
    return "matched" if matched else "not reached"


def published_report(
    lab: Lab, names: Sequence[str], seconds: float
) -> tuple[Report, dict[str, Tree]]:
    """And the trees found, by name. `seconds` is the most CPU time for each open-ended search."""
    if unknown := [name for name in names if name not in STUDIES]:
        raise UnreadableError("study_unknown_result", name=unknown[0][:20], names=[*STUDIES])
    labs = {name: replace(lab, used={}) for name in names or STUDIES}
    found = {name: list(STUDIES[name](each, seconds)) for name, each in labs.items()}
    for each in labs.values():
        lab.used.update(each.used)
    claims: list[StudyRow] = [
        {
            "name": name,
            "published": claim.published,
            "found": claim.found,
            "verdict": claim.verdict,
            "agrees": claim.verdict != "not reached",
        }
        for name, some in found.items()
        for claim in some
    ]
    times = ({"name": name, "seconds": round(each.cpu_seconds, 1)} for name, each in labs.items())
    report = Report.of(
        "published",
        _lab(lab),
        [_tally(claims)],
        StudyTable.of("claims", "Published results", claims),
        StudyTable.of("times", "CPU time", times),
    )
    return report, {name: c.tree for name, some in found.items() for c in some if c.tree}


def with_newer(old: Report, new: Report) -> Report:
    """The results of `new`, and those of `old` that it did not work out again."""
    redone = {row["name"] for row in new.table("claims").rows}

    def merged(table: StudyTable) -> StudyTable:
        kept = [row for row in old.table(table.name).rows if row["name"] not in redone]
        rows = [row for name in STUDIES for row in (*kept, *table.rows) if row["name"] == name]
        return StudyTable.of(table.name, table.title, rows)

    claims, times = map(merged, new.tables)
    seconds = round(sum(float(row["seconds"] or 0) for row in times.rows), 1)
    return replace(new, findings=[_tally(claims.rows)], tables=[claims, times], cpu_seconds=seconds)


def _tally(claims: Sequence[StudyRow]) -> str:
    verdicts = [claim["verdict"] for claim in claims]
    counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in get_args(Agreement))
    return (
        f"Of {counted(len(claims), 'published result')}: {counts}. Unless they say otherwise, "
        "they are for the 2,309 answers and the original 12,972 guesses."
    )


def _lab(
    lab: Lab,
    mode: Mode = "normal",
    rows: int = ROWS,
    answers: str = _ANSWERS,
    guesses: str = _EVERY_WORD,
) -> Lab:
    weights = dict.fromkeys(wordlists.load(answers), 1)
    pool = Pool.of(f"{answers} {guesses}", weights, wordlists.load(guesses), lab.setup.cache())
    return lab.at(Position.start(pool, mode, rows))


def totals(lab: Lab, _: float) -> Iterator[Claim]:
    for mode, total in SALET.items():
        (salet,) = openers.values(_lab(lab, mode), ["salet"], "safest")
        yield Claim(
            f"SALET totals {total:,} in {mode} mode",
            f"{salet.guesses:,}",
            _verdict((salet.guesses, salet.losses) == (total, 0)),
        )
    for mode, published in TOP_TENS.items():
        board = _lab(lab, mode, ROWS, "answers-3158", "guesses-14855")
        found = openers.values(board, list(published), "safest")
        wrong = [each for each in found if (each.guesses, each.losses) != (published[each.word], 0)]
        yield Claim(
            f"The ten best totals on nyt3158 in {mode} mode",
            ", ".join(f"{each.word.upper()} {each.guesses:,}" for each in wrong)
            or f"all ten, {found[0].guesses:,} to {found[-1].guesses:,}",
            _verdict(not wrong),
        )


def five_rows(lab: Lab, _: float) -> Iterator[Claim]:
    winner = _lab(lab, rows=5).one("Winning in five", guarantees.find_winner, None).winner
    found = f"{winner.upper()} always wins in five" if winner else "no opener does"
    yield Claim("Five guesses always suffice", found, _verdict(winner))
    (palet,) = openers.values(_lab(lab, "hard", 5), ["palet"], "safest")
    found = f"{palet.losses} lost, total {palet.guesses:,}"
    yield Claim("In hard mode PALET always wins in five", found, _verdict(not palet.losses))


def four_rows(lab: Lab, _: float) -> Iterator[Claim]:
    winner = _lab(lab, rows=4).one("Refuting four rows", guarantees.find_winner, None).winner
    found = f"{winner.upper()} always wins in four" if winner else "every opener can lose in four"
    yield Claim("Four guesses are too few", found, _verdict(not winner))


def given_sets(lab: Lab, _: float) -> Iterator[Claim]:
    sets = [*ALWAYS_WIN, ANY_FIT_WINS, SIX_WORDS]
    *winning, any_fit, six = _lab(lab).sweep("Solving what is left", fixed.examined, sets)
    for each in winning:
        found = f"checked: {each.win_chance:.2%} won"
        yield Claim(
            f"{named(each.words)} always leaves a win", found, _verdict(each.win_chance == 1)
        )
    yield Claim(
        f"After {named(any_fit.words)} any fitting word wins",
        f"checked: {'true' if any_fit.any_likely_wins else 'false'} of answers, "
        f"{'true' if any_fit.any_accepted_wins else 'false'} of all words",
        _verdict(any_fit.any_likely_wins),
    )
    found = f"checked: {six.identified:,} certain"
    yield Claim(f"{named(six.words)} identify any answer", found, _verdict(not six.leftovers))


def _searched_set(lab: Lab, size: int, seconds: float, published: str) -> Claim:
    """The set is checked by other code than found it: by solving all that it leaves."""
    if not (words := covers.search(lab, size, _STEPS, seconds)):
        return Claim(published, "none found", "not reached")
    opening = lab.one("Solving what is left", fixed.examined, words)
    found = named(words) if polite(lab.start.pool, words) == [*words] else "a set, checked"
    return Claim(published, f"our search: {found}", _verdict(opening.win_chance == 1))


def three_words(lab: Lab, seconds: float) -> Iterator[Claim]:
    lab = _lab(lab, rows=5, guesses=_ANSWERS)
    yield _searched_set(lab, 3, seconds, "Three fixed answers always win in five")


def six_words(lab: Lab, seconds: float) -> Iterator[Claim]:
    yield _searched_set(_lab(lab, rows=7), 6, seconds, "Six fixed words identify any answer")


def ten_words(lab: Lab, seconds: float) -> Iterator[Claim]:
    lab = _lab(lab, rows=11, answers=_EVERY_WORD)
    yield _searched_set(lab, 10, seconds, "Ten fixed words identify any of the 12,972")


def _searched_tree(lab: Lab, opener: str, total: int, seconds: float, published: str) -> Claim:
    tree = safe_tree(lab, opener, seconds, total)
    replay = guarantees.checked(lab.start, tree)
    wins = not replay.lost and not replay.problems
    return Claim(
        f"{published}, total {total:,}",
        f"our tree: {len(replay.lost)} lost, total {replay.total:,}",
        "bettered" if wins and replay.total < total else _verdict(wins and replay.total == total),
        tree,
    )


def lants(lab: Lab, seconds: float) -> Iterator[Claim]:
    lab = _lab(lab, answers=_EVERY_WORD)
    yield _searched_tree(lab, "lants", LANTS, seconds, "LANTS finds all 12,972 in six")


def thump(lab: Lab, seconds: float) -> Iterator[Claim]:
    lab, published = _lab(lab, "hard", 7, _EVERY_WORD), "In hard mode THUMP finds them in seven"
    yield _searched_tree(lab, "thump", THUMP, seconds, published)


STUDIES: dict[str, Callable[[Lab, float], Iterator[Claim]]] = {
    "totals": totals,
    "five-rows": five_rows,
    "four-rows": four_rows,
    "given-sets": given_sets,
    "three-words": three_words,
    "six-words": six_words,
    "ten-words": ten_words,
    "lants": lants,
    "thump": thump,
}
