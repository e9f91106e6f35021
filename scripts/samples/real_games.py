"""Other people's games, for the scripts that fit and measure: games.jsonl in a data folder."""

import json
from dataclasses import dataclass
from pathlib import Path

from wordle_coach.engine.puzzles import date_of
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.rules import ROWS, Row, score

FOLDS = 5
GAMES_A_PLAYER = 30  # so that two long logs do not outvote everyone else


@dataclass(frozen=True)
class RealGame:
    puzzle: int
    answer: str
    rows: tuple[Row, ...]
    hard: bool

    @property
    def score(self) -> int:
        return len(self.rows) if self.rows[-1].wins else ROWS + 1

    def message(self, sender: str) -> str:
        """The game's share, as WhatsApp exports it."""
        result = f"{len(self.rows) if self.rows[-1].wins else 'X'}/6{'*' * self.hard}"
        grid = "\n".join(draw(row.pattern) for row in self.rows)
        sent = f"[{date_of(self.puzzle):%d/%m/%Y}, 07:15:02] {sender}"
        return f"{sent}: Wordle {self.puzzle:,} {result}\n\n{grid}\n"


def games_by_player(folder: Path) -> dict[str, list[RealGame]]:
    """Each player's games, oldest first and one a puzzle."""
    players: dict[str, dict[int, RealGame]] = {}
    for line in (folder / "games.jsonl").read_text(encoding="utf-8").splitlines():
        game = json.loads(line)
        rows = tuple(Row(word, score(word, game["answer"])) for word in game["guesses"])
        real = RealGame(game["puzzle"], game["answer"], rows, bool(game["hard"]))
        players.setdefault(game["player"], {}).setdefault(real.puzzle, real)
    return {name: [games[day] for day in sorted(games)] for name, games in sorted(players.items())}
