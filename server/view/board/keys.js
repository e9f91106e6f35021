// What each key shows. It is worked out from the tiles here, so that typing never waits for the coach.
"use strict";

/** `{colour, unplaced, least, exact}` for `letter`, where `least` counts its copies. */
function keyOf(letter, greens = greensSoFar()) {
  const before = summaryClues();
  let least = before?.least[letter] ?? 0;
  let exact = Boolean(before && (letter in before.most || before.grays.includes(letter)));
  for (const { word, pattern } of game.rows) {
    const colours = [...pattern].filter((_, slot) => word[slot] === letter);
    least = Math.max(least, colours.filter((colour) => colour !== "B").length);
    exact ||= colours.includes("B");
  }
  const placed = greens.filter((green) => green === letter).length;
  const colour = placed ? "G" : least ? "Y" : exact ? "B" : "";
  return { colour, unplaced: least > placed, least, exact };
}

function greensSoFar() {
  const before = summaryClues();
  const shown = (slot) => game.rows.findLast(({ word, pattern }) => word && pattern[slot] === "G");
  return Array.from({ length: LENGTH }, (_, i) => shown(i)?.word[i] ?? before?.greens[i] ?? "");
}

/** What was known before the first row, in a game that starts from a summary. */
function summaryClues() {
  const text = textOf({ ...game.now, rows: [] });
  return game.now.summary ? peek(() => ask("import_game", { text }).known) : undefined;
}

/** A to Z, and any further letter that the word lists have. */
const letters = () => [...new Set(ALPHABET + (peek(options)?.alphabet ?? ""))];
