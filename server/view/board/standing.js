// How the game stands, above the rows: the words left, the chance of winning, the guesses to go.
"use strict";

const standing = (() => {
  const figure = (value, name, title) => h("p", { title }, h("b", value), " ", h("small", name));

  function outlook(left) {
    const { widened, best_win_chance: chance, expected_more, rows_left, exact, cut_short } = left;
    const count = widened ? left.accepted_count : left.likely_count;
    const words = `${widened ? "rare " : ""}${count === 1 ? "word" : "words"} left`;
    // The average counts a loss as a seventh row, so near the end it is no number of rows.
    const toGo = expected_more <= (rows_left ?? ROWS);
    return [
      figure(number(count), words, `${counted(left.accepted_count, "accepted word")} would fit`),
      !cut_short && [
        chance !== null &&
          figure(roughly(percent(chance), exact || chance === 1), "to win", "With the safest play"),
        rows_left === 1
          ? figure("Last", "row")
          : toGo && figure(roughly(number(expected_more, 1), exact), "to go", "With best play"),
      ],
    ];
  }

  function content() {
    if (!game.sound()) return;
    if (game.won) return figure(`Solved in ${game.used}`);
    if (game.over) return figure(game.playedOut ? "Out of rows" : "Given up");
    return awaited(
      () => outlook(ask("count_remaining", { game: game.text })),
      ({ error, slow, again }, state) =>
        error || slow
          ? button(error ? "No count came. Try again" : "Still counting. Try again", again, "quiet")
          : state({}, "Counting…"),
    );
  }

  return { draw: () => patch($("standing"), peek(content)) };
})();
