// How the game stands, above the rows: the words left, the chance of winning, the guesses to go.
"use strict";

const standing = (() => {
  const figure = (value, name, title) => h("p", { title }, h("b", value), " ", h("small", name));

  function outlook(left) {
    const { widened, best_win_chance: chance, expected_more, rows_left, exact, cut_short } = left;
    const size = widened ? left.accepted_count : left.likely_count;
    const words = `${widened ? "rare " : ""}${size === 1 ? "word" : "words"} left`;
    // The average counts a loss as a seventh row, so near the end it is no number of rows.
    const toGo = expected_more <= (rows_left ?? ROWS);
    return [
      figure(number(size), words, `${counted(left.accepted_count, "accepted word")} would fit`),
      !cut_short && [
        chance !== null &&
          figure(
            roughly(percent(chance), exact || chance === 1),
            "win at best",
            "The chance of winning, with the safest play",
          ),
        rows_left === 1
          ? figure("Last", "row")
          : toGo && figure(roughly(number(expected_more, 1), exact), "to go", "With best play"),
      ],
    ];
  }

  const count = () => ask("count_remaining", { game: game.text });

  /** Best play's chance is little comfort in a trap, so this says how people do. */
  function odds() {
    const { people_win_chance: chance, people_more: more, expected_more } = count();
    // Best play's guesses count its losses and theirs do not, so theirs can be the fewer.
    const taking = more > expected_more && `, and a win takes ${number(more, 1)} more guesses`;
    return (
      chance &&
      h("p", `People win ${percent(chance)} of games from here`, taking, " (an estimate).")
    );
  }

  function content() {
    if (!game.sound()) return;
    if (game.won) return figure(`Solved in ${game.used}`);
    if (game.over) return figure(game.playedOut ? "Out of rows" : "Given up");
    return awaited(
      () => outlook(count()),
      ({ error, slow, again }, state) =>
        error || slow
          ? button(error ? "No count came. Try again" : "Still counting. Try again", again, "quiet")
          : state({}, "Counting…"),
    );
  }

  return { odds, draw: () => patch($("standing"), peek(content)) };
})();
