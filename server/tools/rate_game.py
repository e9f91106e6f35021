"""rate_game: one lesson, and skill and luck row by row."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from ...engine.coaching import lessons
from ...engine.coaching.contrast import sorted_by, sorts_better, words_left
from ...engine.coaching.diagnoses import Diagnosis, diagnose, why
from ...engine.coaching.drills import Drill, Exercise
from ...engine.coaching.explanations import everyday_instead, safer_instead, your_line
from ...engine.coaching.lessons import Lesson
from ...engine.coaching.mistakes import Cause, label
from ...engine.coaching.review import (
    Flag,
    RatedRow,
    Review,
    Verdict,
    best_line,
    review,
)
from ...engine.coaching.spoilers import Spoilers
from ...engine.errors import OutOfTimeError, UnreadableError
from ...engine.facts import Fact
from ...engine.game import Game
from ...engine.people.choices import play_chances
from ...engine.people.crowd import crowd
from ...engine.people.everyday import is_offensive, offensive
from ...engine.position import Position
from ...engine.reading.squares import draw
from ...engine.rules import ALL_GREEN
from ...engine.solving import book
from ...engine.solving.advisor import Advisor
from ...engine.values import Budget, Value
from ...wording import listed, listening, percent
from ..model import Model
from ..studies.hard_words import why_hard
from .common.asking import known_answer
from .common.base import (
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
from .common.cards import Card, answered_card, card_of
from .common.loading import load_answered_game
from .common.outlook import chance, rounded
from .common.pages import PagePath, write_page

_GRADING = 0.7  # of the time; the rest is for the lesson and the better words
_EXAMPLES = 4  # of the words left
_CHOICES = 4  # in a retry that is stored in a file
_LISTED = 12  # words left, up to which they are all named


class RowRating(Model):
    word: str
    pattern: str
    verdict: Verdict
    label: str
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
    cause: Cause | None  # None where no rule would have helped
    cause_label: str | None
    why: Fact | None
    examples: list[str]  # of the words that were left, if they may be named
    words_before: list[str]  # all of them, if they are few

    def line(self, number: int, with_luck: bool) -> str:
        line = f"{number}. {draw(self.pattern)} {self.word.upper()}: {self.label}."
        if self.verdict not in ("unclear", "stumped"):
            line += f" Skill {self.skill}{f', luck {self.luck_percentile}' * with_luck}."
        return line if self.pattern == ALL_GREEN else f"{line} {self.likely_after:,} left."

    def details(self) -> str:
        if self.verdict == "unclear":
            return ""
        more = " and others" * (self.likely_before > len(self.examples))
        told = [
            f"Lost {'' if self.exact else 'about '}{self.guesses_lost:.2f} guesses.",
            self.examples and f"Words before it: {listed(self.examples)}{more}.",
            self.why,
            self.best and self.best != self.word and f"The very best: {self.best.upper()}.",
            self._risk(),
            "breaks_mode" in self.flags and f"Broke the mode's rules: {'; '.join(self.ignored)}.",
            "widened" in self.flags and "It showed that the answer is not a likely word.",
            self.most_would_try and f"Most would try {self.most_would_try.upper()} (an estimate).",
        ]
        return " ".join(str(each) for each in told if each)

    def _risk(self) -> str:
        before, played = self.win_before, self.win_if_played
        if before is None or played is None or before - played < 0.01:
            return ""
        safer = f" Safer: {self.safer.upper()}." if self.safer else ""
        return f"Win chance: {percent(played)} where {percent(before)} was on offer.{safer}"


class CrowdRating(Model):
    """An estimate of how people do on this answer, from a model of their play."""

    average: float  # a lost game counts as 7
    distribution: list[float]  # the shares that win in each row, then the share that loses
    percentile: int  # of people, those who did worse than this game and half of those who tied


class Sorting(Model):
    word: str
    groups: list[list[str]]  # of the words left that give it the same colours


class ShownSum(Model):
    """To two places, such that score = par + guesses_lost - luck."""

    score: float
    par: float
    guesses_lost: float
    luck: float


class StoredRetry(Model):
    """For a review's file, which has no server to judge an answer."""

    card: Card
    replies: dict[str, Card]  # by the word, or by "?" for giving up


class Rating(GameResult):
    summary: Fact
    answer: str | None
    lesson_title: Fact | None = None
    lesson: Fact | None = None  # it leaves the better word to be found
    lesson_row: int | None = None
    lesson_cause: Cause | None = None
    lesson_word: str | None = None
    lesson_why: Fact | None = None
    lesson_groups: list[Sorting]
    retry: str | None
    past_answers: Fact | None
    opener_rank: int | None  # among all accepted words, where the book has them all
    par: float
    score: float
    guesses_lost: float
    luck: float
    shown: ShownSum
    sum: Fact | None  # None if a row was not judged
    turning_point: int | None  # a row's number, in a lost game
    first_row: int  # the number of the first of `rows`
    rows: list[RowRating]
    best_line: list[str]
    your_line: list[str]  # the player's opener, then the best everyday words
    exact: bool
    crowd: CrowdRating | None  # once the game is over and its answer known
    cut_short: bool  # time ran out before every row was judged and explained
    full: bool
    page: str | None = None  # the file that was written

    def lines(self) -> list[str]:
        left = self.rows[self.lesson_row - self.first_row].likely_before if self.lesson_row else 0
        which = "those listed" if left > _LISTED else "them"
        sortings = (
            f"{each.word.upper()} sorts {which}: {' | '.join(map(listed, each.groups))}"
            for each in self.lesson_groups
        )
        lines = [
            self.summary,
            self.lesson and f"Lesson: {self.lesson_title}. {self.lesson}",
            self.retry and f"Try that row again, as a drill: {self.retry}",
            self.lesson_why and f"Better: {self.lesson_why}",
            *sortings,
            self.past_answers,
        ]
        for i, row in enumerate(self.rows):
            # Luck rests on the value of the position that follows.
            with_luck = all(later.verdict != "unclear" for later in self.rows[i + 1 : i + 2])
            lines.append(row.line(self.first_row + i, with_luck))
            costly = row.verdict in ("mistake", "blunder") and row.pattern != ALL_GREEN
            more = row.details() if self.full else costly and not self.lesson and row.why
            lines.append(f"   {more}" if more else None)
        lines += [self.sum, self._crowd()]
        if self.full:
            lines += [
                (self.turning_point and f"The game turned on row {self.turning_point}.") or None,
                f"The opener ranks {self.opener_rank:,} of all." if self.opener_rank else None,
                _line("From the same start, in everyday words", self.your_line),
                _line("Best play", self.best_line),
            ]
        return [str(line) for line in (*lines, self.page and f"The page is at {self.page}") if line]

    def _crowd(self) -> str | None:
        return self.crowd and (
            f"Other players average {self.crowd.average:.1f} on this word, and this game is ahead "
            f"of {self.crowd.percentile}% of them (an estimate)."
        )


def _line(name: str, rows: list[str]) -> str | None:
    if not rows:
        return None
    lost = "" if rows[-1].endswith(ALL_GREEN) else ", and lost"
    return f"{name}: {listed(row.split(':')[0] for row in rows)}{lost}."


@tool("Review a game", "costly")
def rate_game(
    coach: Coach,
    game: GameText = "",
    answer: Annotated[str, "For a lost game, or words without colours."] = "",
    reveal: Reveal = False,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 2,
    page: PagePath = "",
    full: Annotated[bool, "Explain every row."] = False,
) -> Rating:
    """Reviews a game: one lesson, then each row's skill and luck. Offer the `retry` drill before
    naming `lesson_word`. A game in play names no word without `reveal`.
    """
    budget, advisor = coach.budget(seconds), coach.advisor
    played, answer, notes = load_answered_game(coach, game, mode, pool, answer)
    spoil, answer = Spoilers(played, reveal).allowed, answer or known_answer(coach, played)
    if page.strip() and reveal and not played.over:
        raise UnreadableError("page_would_spoil")
    answer = answer if spoil else ""
    # What takes a fixed time comes before the searches, which may use up the rest.
    *positions, last = played.positions(coach.lexicon)[played.given :]
    usual = [_usual(each) if spoil and not budget.spent else None for each in positions]
    others = _crowd(played, last, answer) if played.over and answer else None
    notes += why_hard(answer, last.pool) if played.over and answer else []
    rated = review(played, coach.lexicon, advisor, budget.share(_GRADING), goal)
    found: list[Diagnosis | None] = [None] * len(rated.rows)
    taught, judged = None, False
    with suppress(OutOfTimeError):
        found = [diagnose(row, advisor, budget) for row in rated.rows]
        taught, judged = lessons.lesson(rated, found, answer, spoil, advisor, budget), True
    retry = _retry(played, taught, coach)
    stored = _stored(retry, coach, budget) if retry and page.strip() else None
    instead = [everyday_instead(row, advisor, budget) for row in reversed(rated.rows)][::-1]
    rows = [
        _rating(*each, played, spoil, advisor, budget)
        for each in zip(rated.rows, found, instead, usual, strict=True)
    ]
    own = best = []
    if answer and rated.rows:
        own = your_line(rated.rows, instead, answer, advisor, budget)
        best = best_line(rated.rows[0].before, answer, advisor, goal, budget)
    notes += last.pool.notes
    if rated.lost and not answer:
        notes.append(Fact("answer_wanted"))
    if any(row.breaks_mode for row in rated.rows):
        notes.append(Fact("rated_in_normal_mode", mode=played.mode))
    chances = (outlook.safest for row in rated.rows for outlook in (row.best, row.played))
    if cut_short := not (judged and all(each.finished for each in chances)) or budget.spent:
        notes.append(Fact("review_cut_short"))
    if not played.over:
        notes.append(Fact("review_in_play"))
    earlier = played.earlier_answers(coach.lexicon)
    opened = bool(rated.rows) and rated.rows[0].before.blank
    exact, shown = rated.last.exact and all(row.exact for row in rated.rows), _shown(rated)
    rating = Rating(
        **echo(played),
        summary=lessons.summary(played, rated, taught, answer, judged),
        answer=answer if played.over and answer else None,
        lesson_groups=_sortings(taught),
        retry=retry and retry.id,
        past_answers=lessons.past_answers(rated, earlier, answer) if played.over else None,
        opener_rank=book.opener_rank(positions[0], played.rows[0].word) if opened else None,
        par=rounded(rated.par),
        score=rounded(rated.score),
        guesses_lost=rounded(sum(row.guesses_lost for row in rated.rows)),
        luck=rounded(sum(row.luck for row in rated.rows)),
        shown=shown,
        sum=_sum(shown, rated, exact) if all(row.finished for row in rated.rows) else None,
        turning_point=rated.turning_point,
        first_row=played.summarised + played.given + 1,
        rows=rows,
        best_line=[str(row) for row in best],
        your_line=[str(row) for row in own],
        exact=exact,
        crowd=others,
        cut_short=cut_short,
        full=full,
        notes=notes,
    )
    if taught:
        rating = replace(
            rating,
            lesson_title=taught.title,
            lesson=taught.text,
            lesson_row=taught.row,
            lesson_cause=taught.found and taught.found.cause,
            lesson_word=taught.word,
            lesson_why=taught.why,
        )
    return replace(rating, page=_written(rating, played, stored, page)) if page.strip() else rating


def _written(rating: Rating, game: Game, stored: StoredRetry | None, page: str) -> str:
    from ..view import review_page

    played = {"mode": game.mode or "normal", "puzzle": game.puzzle, "practice": game.practice}
    with listening("page"):
        more = {"played": played, "stored_retry": stored and json.loads(stored.json())}
        return write_page(page, review_page(json.loads(rating.json()) | more))


def _stored(retry: Drill, coach: Coach, budget: Budget) -> StoredRetry | None:
    """With replies to its choices, and to as many of the words left as time allows."""
    exercise = Exercise(retry, retry.position(coach.lexicon), coach.advisor, budget.share(0.3))
    stored = None
    with suppress(OutOfTimeError):
        card = card_of(exercise, _CHOICES)
        needed = dict.fromkeys([None, retry.lure, exercise.solution, *card.choices])
        replies = {word or "?": answered_card(card, exercise, word) for word in needed}
        stored = StoredRetry(card=card, replies=replies)
        for word in words_left(exercise.position)[:_LISTED]:
            if not (word in replies or exercise.budget.spent):
                replies[word] = answered_card(card, exercise, word)
    return stored


def _shown(rated: Review) -> ShownSum:
    lost = sum(row.guesses_lost for row in rated.rows)
    score, par, lost = (round(each, 2) for each in (rated.score, rated.par, lost))
    return ShownSum(score=score, par=par, guesses_lost=lost, luck=rounded(par + lost - score))


def _sum(shown: ShownSum, rated: Review, exact: bool) -> Fact:
    return Fact(
        "score_sum",
        score=shown.score,
        par=shown.par,
        lost=shown.guesses_lost,
        hunt=sum(row.guesses_lost for row in rated.rows if row.stumped),
        luck=abs(shown.luck),
        lucky=shown.luck >= 0,
        exact=exact,
    )


def _sortings(taught: Lesson | None) -> list[Sorting]:
    if not (taught and taught.found and taught.word and taught.found.words):
        return []
    before, pair = taught.found.rated.before, (taught.found.rated.row.word, taught.word)
    words = words_left(before) if len(before.candidates) <= _LISTED else taught.found.words
    if not sorts_better(before, taught.word, pair[0], words):
        return []
    return [Sorting(word=word, groups=sorted_by(word, words)) for word in pair]


def _retry(game: Game, taught: Lesson | None, coach: Coach) -> Drill | None:
    """Not of a game in play, which its answers would spoil, nor of rows that were summed up."""
    if not (taught and taught.found and game.over and game.summary is None):
        return None
    before, word = taught.found.rated.before, taught.found.rated.row.word
    drill = Drill(before.rows, before.mode, word, taught.found.cause)
    return drill if drill.is_playable(coach.lexicon) else None


def _crowd(game: Game, last: Position, answer: str) -> CrowdRating | None:
    if not game.counted or game.given or not (found := crowd(last.pool, answer, last.mode)):
        return None
    return CrowdRating(
        average=round(found.average, 2),
        distribution=[round(share, 4) for share in found.distribution],
        percentile=found.percentile(game.summarised + len(game.rows) + (not game.won)),
    )


def _usual(position: Position) -> str | None:
    if position.blank or len(position.candidates) <= 1 or position.pool.own:
        return None
    return position.pool.guesses[(play_chances(position) * ~offensive(position.pool)).argmax()]


def _rating(
    rated: RatedRow,
    found: Diagnosis | None,
    instead: Value | None,
    usual: str | None,
    game: Game,
    spoil: bool,
    advisor: Advisor,
    budget: Budget,
) -> RowRating:
    before, best = rated.before, rated.best.value

    def named(value: Value | None) -> str | None:
        """An everyday word stands in for an offensive one."""
        value = instead if value and is_offensive(before.pool, value.word) else value
        return (value.word or None) if value and spoil and rated.finished else None

    words = words_left(before) if spoil and not before.blank else []
    return RowRating(
        word=rated.row.word,
        pattern=rated.row.pattern,
        verdict=rated.verdict,
        label=str(rated.label),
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
        best=named(best),
        safer=named(safer_instead(rated, advisor, budget)) if spoil else None,
        most_would_try=usual,
        exact=rated.exact,
        everyday=named(instead),
        everyday_lost=instead and rounded(max(0.0, instead.expected - best.expected)),
        cause=found and found.cause,
        cause_label=found and str(label(found.cause)),
        why=why(rated, found, instead, spoil, advisor, budget),
        examples=words[:_EXAMPLES],
        words_before=words if len(before.candidates) <= _LISTED else [],
    )
