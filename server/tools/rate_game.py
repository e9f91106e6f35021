"""rate_game: skill and luck, row by row."""

from dataclasses import asdict, replace
from itertools import chain, count
from typing import Annotated

from ...engine.coaching.explanations import Explanation, explain_all, lesson, your_line
from ...engine.coaching.mistakes import NAMES, Cause
from ...engine.coaching.review import Flag, Verdict, review
from ...engine.coaching.spoilers import Spoilers
from ...engine.errors import CoachError, UnreadableError
from ...engine.files import write_atomically
from ...engine.game import Game
from ...engine.people.choices import play_chances
from ...engine.people.crowd import crowd
from ...engine.position import Position
from ...engine.reading.squares import draw
from ...engine.rules import ALL_GREEN
from ...wording import listed, percent
from ..model import Model
from ..studies.hard_words import why_hard
from .common.asking import known_answer
from .common.base import (
    FILE,
    Coach,
    GameResult,
    GameText,
    GoalChoice,
    ModeChoice,
    PoolChoice,
    Reveal,
    Seconds,
    echo,
    tool,
)
from .common.explaining import ADVICE, why
from .common.loading import load_answered_game
from .common.outlook import chance, rounded

VERDICTS: dict[Verdict, str] = {
    "best": "as good as any",
    "good": "good",
    "safe": "the safe choice",
    "risky": "quick on average, but risky",
    "inaccurate": "a little loose",
    "mistake": "costly",
    "blunder": "very costly",
    "stumped": "a hunt for a rare word",
    "unclear": "not judged, as time ran out",
}
_GRADING = 0.8  # of the time; the rest is for explaining
_LISTED = 12  # words left, up to which they are named
_CLEARLY = 0.1  # guesses


class RowRating(Model):
    word: str
    pattern: str
    verdict: Verdict
    likely_before: int
    likely_after: int
    expected_left: float
    guesses_lost: float
    luck: float
    skill: int
    luck_percentile: int
    win_before: float | None
    win_if_played: float | None
    flags: list[Flag]
    ignored: list[str]  # the clues that the word did not fit
    best: str | None
    safer: str | None  # where the word played gave up some of the chance of winning
    most_would_try: str | None  # an estimate, from a model of how people play
    exact: bool
    everyday: str | None  # the best word that most players know
    everyday_lost: float | None
    cause: Cause | None  # None where nothing noticeable was lost
    why: str | None
    words_before: list[str]  # if they are few, and may be named

    def lines(self, number: int, with_luck: bool, with_others: bool, said: str | None) -> list[str]:
        """`said` is the `why` of the row before, which is not given again."""
        head = f"{number}. {draw(self.pattern)} {self.word.upper()}: {VERDICTS[self.verdict]}."
        if self.verdict == "unclear":
            return [f"{head} Likely words: {self.likely_before:,} to {self.likely_after:,}."]
        about = "" if self.exact else "about "
        figures = [f"skill {self.skill} ({about}{self.guesses_lost:.2f} lost)"]
        figures = [] if self.verdict == "stumped" else figures
        if with_luck:
            figures.append(f"luck {self.luck_percentile} ({self.luck:+.2f})")
        details = [
            self._counts(),
            self.why if self.why != said else "",
            self._best(),
            self._risk(),
            self._clues(),
            self._others() if with_others else "",
            "It showed that the answer is not a likely word." if "widened" in self.flags else "",
        ]
        lines = [f"{head} {', '.join(figures).capitalize()}." if figures else head]
        return [*lines, f"   {' '.join(filter(None, details))}"] if any(details) else lines

    def _counts(self) -> str:
        if self.likely_before <= 1:
            return ""
        left = f"{self.likely_after} (expected {self.expected_left:.1f})"
        named = self.why and self.words_before and self.cause != "missing_last_word"
        words = f" ({listed(self.words_before)})" if named else ""
        solved = self.pattern == ALL_GREEN
        return f"Likely words: {self.likely_before:,}{words} to {'solved' if solved else left}."

    def _best(self) -> str:
        """The very best word matters only where it is clearly better than an everyday one."""
        more = self.everyday_lost or 0
        if not self.why or not self.best or self.best.upper() in self.why or more < _CLEARLY:
            return ""
        return f"The very best, {self.best.upper()}, saves {more:.2f} more."

    def _risk(self) -> str:
        before, played = self.win_before, self.win_if_played
        if before is None or played is None or before - played < 0.01:
            return ""
        safer = f" Safer: {self.safer.upper()}." if self.safer else ""
        if "threw_away_win" in self.flags and self.safer:
            return f"It gave up a certain win, leaving {percent(played)}.{safer}"
        return f"Win chance: {percent(played)} where {percent(before)} was on offer.{safer}"

    def _clues(self) -> str:
        """A probe ignores clues on purpose, so they are listed only for what looks like a slip."""
        if "breaks_mode" in self.flags:
            return f"Broke the mode's rules: {'; '.join(self.ignored)}."
        slip = self.cause in ("needless_probe", "missing_last_word") and len(self.ignored) == 1
        if slip and self.verdict not in ("good", "stumped"):
            return f"It missed a clue: {self.ignored[0]}."
        return ""

    def _others(self) -> str:
        word = self.most_would_try or ""
        return f"Most players would try {word.upper()}{' too' * (word == self.word)} (an estimate)."


class CrowdRating(Model):
    """An estimate of how people do on this answer, from a model of their play."""

    average: float  # a lost game counts as 7
    distribution: list[float]  # the shares that win in each row, then the share that loses
    percentile: int  # of people, those who did worse than this game and half of those who tied

    def line(self) -> str:
        shares = ", ".join(f"{share:.0%} in {n}" for n, share in enumerate(self.distribution, 1))
        return (
            f"Other players (an estimate) average {self.average:.1f} on this word: "
            f"{shares.replace('in 7', 'lose')}. This game is ahead of about {self.percentile}%."
        )


class Rating(GameResult):
    par: float
    score: float
    guesses_lost: float
    luck: float
    turning_point: int | None  # a row's number, in a lost game
    first_row: int  # the number of the first of `rows`: 1, unless a summary came before
    rows: list[RowRating]
    best_line: list[str]
    exact: bool
    lesson: str | None  # None if the game was well played
    lesson_row: int | None
    your_line: list[str]  # the player's opener, then the best everyday words
    crowd: CrowdRating | None  # once the game is over and its answer known
    cut_short: bool  # time ran out before every row was judged and explained
    page: str | None = None  # the file that was written

    def lines(self) -> list[str]:
        guessed = [row for row in self.rows if row.most_would_try]
        dearest = max(guessed, key=lambda row: row.guesses_lost, default=None)
        lines: list[str] = []
        for i, row in enumerate(self.rows):
            said = self.rows[i - 1].why if i else None
            # Luck rests on the value of the position that follows.
            judged = self.rows[i + 1].verdict != "unclear" if i + 1 < len(self.rows) else True
            lines += row.lines(self.first_row + i, judged, row is dearest, said)
        luck = f"- {self.luck:.2f} of good" if self.luck >= 0 else f"+ {-self.luck:.2f} of bad"
        hunted = sum(row.guesses_lost for row in self.rows if row.verdict == "stumped")
        lost = f"guesses lost ({hunted:.2f} in the hunt)" if hunted else "guesses lost"
        if all(row.verdict != "unclear" for row in self.rows):
            lines.append(
                f"Score {round(self.score, 2):g} = par {self.par:.2f} + {self.guesses_lost:.2f} "
                f"{lost} {luck} luck{'' if self.exact else ' (partly estimated)'}."
            )
        if self.turning_point:
            lines.append(f"The game turned on row {self.turning_point}. A loss counts as 7.")
        if self.crowd:
            lines.append(self.crowd.line())
        if self.your_line == [f"{row.word}:{row.pattern}" for row in self.rows] != []:
            lines.append("From the same start, good everyday words lead to this very game.")
        elif self.your_line:
            lines.append(f"From the same start, in everyday words: {_words(self.your_line)}.")
        if self.best_line:
            lines.append(f"Best play: {_words(self.best_line)}.")
        if self.lesson and self.lesson_row:
            cause = self.rows[self.lesson_row - self.first_row].cause
            lines.append(f"Lesson: {self.lesson} (Drill theme: {cause}.)")
        elif self.rows and not self.cut_short:
            lines.append("No lesson: no row gave up much that a player could have known to save.")
        return [*lines, f"The page is at {self.page}"] if self.page else lines


def _words(line: list[str]) -> str:
    lost = "" if line[-1].endswith(ALL_GREEN) else ", and lost"
    return listed(row.split(":")[0] for row in line) + lost


@tool("Review a game", "dear")
def rate_game(
    coach: Coach,
    game: GameText = "",
    answer: Annotated[
        str, "If the player gave it: for a lost game, or words without colours."
    ] = "",
    reveal: Reveal = False,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 2,
    page: Annotated[str, "An .html file to write the review to, for the player.", FILE] = "",
) -> Rating:
    """Reviews a game against best play, in guesses: score = par + guesses lost - luck. Each row
    gets a verdict, skill and luck, and if it lost something, a cause and `why`. The game gets one
    `lesson`. Better words are named for a finished game; for one in play only with `reveal`.
    """
    budget, advisor = coach.budget(seconds), coach.advisor
    played, answer, notes = load_answered_game(coach, game, mode, pool, answer)
    spoil, answer = Spoilers(played, reveal).allowed, answer or known_answer(coach, played)
    if page.strip() and reveal and not played.over:
        raise UnreadableError("A page never spoils a game in play. Leave out `page` or `reveal`.")
    target = answer if spoil else ""
    # What takes a fixed time comes before the searches, which may use up the rest.
    *positions, last = played.positions(coach.lexicon)
    usual = [_usual(each) if spoil and not budget.spent else None for each in positions]
    others = _crowd(played, last, answer) if played.over and answer else None
    notes += why_hard(answer, last.pool) if played.over and answer else []
    rated = review(played, coach.lexicon, advisor, budget.share(_GRADING), goal, target)
    explained = explain_all(rated, advisor, budget, goal)
    line = your_line(explained, target, advisor, goal, budget) if target and explained else []
    taught, first_row = lesson(rated, explained), played.summarised + 1
    if played.over and rated.rows and not answer:
        notes.append("Give the `answer` to see the line that best play would have taken.")
    if any(row.breaks_mode for row in rated.rows):
        notes.append(f"A row breaks {played.mode} mode, so the game is rated in normal mode.")
    if cut_short := not all(each.finished for each in explained):
        notes.append("Time ran out before every row was explained. More `seconds` would do it.")
    if not played.over:
        notes.append("The game is in play: its score counts best play from here on.")
    rating = Rating(
        **echo(played),
        par=rounded(rated.par),
        score=rounded(rated.score),
        guesses_lost=rounded(sum(row.guesses_lost for row in rated.rows)),
        luck=rounded(sum(row.luck for row in rated.rows)),
        turning_point=rated.turning_point and rated.turning_point + played.summarised,
        first_row=first_row,
        rows=[_rating(*each, played, spoil) for each in zip(explained, usual, strict=True)],
        best_line=[str(row) for row in rated.best_line],
        exact=rated.last.exact and all(row.exact for row in rated.rows),
        lesson=None if taught is None else _lesson(explained[taught], taught + first_row),
        lesson_row=None if taught is None else taught + first_row,
        your_line=[str(row) for row in line],
        crowd=others,
        cut_short=cut_short,
        notes=notes,
    )
    return replace(rating, page=_written(rating, page)) if page.strip() else rating


def _written(rating: Rating, page: str) -> str:
    """Nothing is overwritten: beside review.html comes review-2.html."""
    from ..view import review_page
    from .common.chats import local_path

    wanted = local_path(page).absolute()
    if wanted.suffix.lower() not in (".html", ".htm"):
        raise UnreadableError("The page is HTML, so `page` must be a name that ends in .html.")
    try:
        names = chain([wanted], (wanted.with_stem(f"{wanted.stem}-{n}") for n in count(2)))
        path = next(name for name in names if not name.exists())
        write_atomically(path, review_page(asdict(rating)).encode())
    except (OSError, ValueError) as error:
        raise CoachError(f"The page could not be written: {error}") from error
    return str(path)


def _lesson(taught: Explanation, number: int) -> str:
    cause = taught.cause or "other"
    return f"Row {number}, {taught.rated.row.word.upper()}: {NAMES[cause]}. {ADVICE[cause]}"


def _crowd(game: Game, last: Position, answer: str) -> CrowdRating | None:
    if not game.counted or not (found := crowd(last.pool, answer, last.mode)):
        return None
    return CrowdRating(
        average=round(found.average, 2),
        distribution=[round(share, 4) for share in found.distribution],
        percentile=found.percentile(game.summarised + len(game.rows) + (not game.won)),
    )


def _usual(position: Position) -> str | None:
    if position.blank or len(position.candidates) <= 1 or position.pool.own:
        return None
    return position.pool.guesses[play_chances(position).argmax()]


def _rating(explained: Explanation, usual: str | None, game: Game, spoil: bool) -> RowRating:
    rated, plain, plain_lost = explained.rated, explained.everyday, explained.everyday_lost
    before, safer = rated.before, explained.safer
    return RowRating(
        word=rated.row.word,
        pattern=rated.row.pattern,
        verdict=rated.verdict,
        likely_before=len(before.likely),
        likely_after=len(rated.after.likely),
        expected_left=rounded(rated.expected_left),
        guesses_lost=rounded(rated.guesses_lost),
        luck=rounded(rated.luck),
        skill=rated.skill,
        luck_percentile=rated.luck_percentile,
        win_before=chance(rated.win_before, game),
        win_if_played=chance(rated.win_if_played, game),
        flags=rated.flags,
        ignored=[*map(str, rated.ignored)],
        best=(rated.best.value.word or None) if spoil and rated.finished else None,
        safer=safer if spoil else None,
        most_would_try=usual,
        exact=rated.exact,
        everyday=plain.word if spoil and plain else None,
        everyday_lost=None if plain_lost is None else rounded(plain_lost),
        cause=explained.cause,
        why=why(explained, spoil),
        words_before=before.words if spoil and len(before.candidates) <= _LISTED else [],
    )
