"""Best play by trying everything, on plain words: what the search is checked against."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from wordle_coach.engine.rules import ALL_GREEN, score

colours = cache(score)


class Outcome(NamedTuple):
    guesses: int  # weighted; a lost game takes one more than its rows
    losses: int


def obeys(mode, word, guess, pattern):
    if mode == "strict":
        return colours(guess, word) == pattern
    shown = Counter(letter for letter, tile in zip(guess, pattern, strict=True) if tile != "B")
    kept = all(a == b for a, b, tile in zip(word, guess, pattern, strict=True) if tile == "G")
    return mode == "normal" or (kept and shown <= Counter(word))


class BruteForce:
    def __init__(self, weights, mode):
        self.weights, self.mode = weights, mode
        self._best = cache(self._best)
        self._allowed = cache(self._allowed)

    def best(self, answers, allowed, rows, goal, first):
        """Every word of `first` that is best to begin with, and the outcome."""
        answers, allowed = tuple(answers), tuple(allowed)
        if goal == "worst_case":
            for fewer in range(1, rows + 1):
                words, outcome = self.best(answers, allowed, fewer, "safest", first)
                if not outcome.losses:
                    return words, outcome
            goal = "fewest"
        outcomes = {word: self._play(answers, allowed, rows, goal, word) for word in first}
        outcome = self._pick(outcomes.values(), goal)
        return [word for word in first if outcomes[word] == outcome], outcome

    def _pick(self, outcomes, goal):
        return min(outcomes, key=lambda outcome: outcome if goal == "fewest" else outcome[::-1])

    def _best(self, answers, allowed, rows, goal):
        if rows == 0:
            weight = sum(self.weights[answer] for answer in answers)
            return Outcome(weight, weight)
        options = answers if len(answers) == 1 else allowed
        return self._pick((self._play(answers, allowed, rows, goal, w) for w in options), goal)

    def _allowed(self, allowed, guess, pattern):
        return tuple(word for word in allowed if obeys(self.mode, word, guess, pattern))

    def _play(self, answers, allowed, rows, goal, guess):
        groups = defaultdict(list)
        for answer in answers:
            groups[colours(guess, answer)].append(answer)
        guesses, losses = sum(self.weights[answer] for answer in answers), 0
        for pattern, group in groups.items():
            if pattern != ALL_GREEN:
                rest = self._best(
                    tuple(group), self._allowed(allowed, guess, pattern), rows - 1, goal
                )
                guesses, losses = guesses + rest.guesses, losses + rest.losses
        return Outcome(guesses, losses)
