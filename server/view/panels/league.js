// Draws a result of compare_friends: the recap to send back, the table, and whether its gaps mean
// anything.
"use strict";

const nameOf = (name) => h("bdi", name || "Me");

function drawLeague({ recap, verdict, players, days, notes }, view, change) {
  const SURPRISING = 0.01;
  const named = ({ name, regular }) => [nameOf(name), !regular && h("small", " (visitor)")];

  const byPoints = players.toSorted((a, b) => b.points - a.points);
  const tally = (player) => [
    [named(player), h("small.below", counted(player.games, "game"))],
    ...[player.points, player.wins, player.streak].map((count) => number(count)),
  ];
  const averages = (player) => [
    named(player),
    number(player.average, 2),
    [h("b", number(player.adjusted, 2)), h("small", `± ${number(player.margin, 2)}`)],
  ];
  const remark = (name, text) => h("p.note", nameOf(name), ": ", text);
  const ranking = () => [
    h("p", verdict),
    table(["Player", "Average", "Adjusted"], players.map(averages)),
    note("Adjusted allows for how hard each one's days were, and ± for luck. A loss counts as 7."),
    players.map(({ name, luck }) => luck && remark(name, luck)),
    players.map(
      ({ name, surprise }) =>
        surprise < SURPRISING &&
        remark(name, `strong play does as well ${percent(surprise)} of the time.`),
    ),
  ];
  const day = ({ puzzle, winners }) => [
    number(puzzle),
    h(
      "span.names",
      winners.length ? winners.map((name, i) => [i > 0 && ", ", nameOf(name)]) : "Nobody",
    ),
  ];
  const winners = () => table(["Puzzle", "Won by"], days.toReversed().map(day));
  const folded = (title, about, build) =>
    fold(title, about, Boolean(view[title]), (open) => change({ [title]: open }), build);

  return [
    card(
      "The recap",
      h("pre", recap),
      buttons(button("Copy the recap", () => copy(recap), "primary")),
    ),
    card(
      "The league",
      table(["Player", "Points", "Wins", "Streak"], byPoints.map(tally)),
      note("A win in one row is 6 points, and in six rows 1. Wins are days won, alone or not."),
      notes.map(note),
    ),
    folded("Averages and luck", "Who is best, once luck is allowed for", ranking),
    folded("Each day's winners", "The latest first", winners),
  ];
}
