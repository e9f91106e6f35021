// Draws the players of infer_openers: what each one seems to open with.
"use strict";

function drawOpeners({ players, unknown_answers }) {
  const WORTH_NAMING = 0.01;

  function player({ name, days, label, openers, no_habit, switch: change, odd_day_count }) {
    const bar = (label, size, kind) => ({
      label,
      size,
      kind,
      value: size > 0.99 ? ">99%" : size < 0.01 ? "<1%" : percent(size),
    });
    const named = openers.filter(({ probability }) => probability >= WORTH_NAMING);
    return card(
      nameOf(name),
      h("p", h("b.habit", label), " ", h("small.value", counted(days, "day"))),
      named.length > 0 &&
        bars([
          ...named.map(({ word, probability }) => bar(upper(word), probability)),
          bar("No habit", no_habit, "plain"),
        ]),
      change &&
        note(
          `From ${upper(change.old) || "no habit"} to ${upper(change.new)} around ${change.date}.`,
        ),
      odd_day_count > 0 && note(`${counted(odd_day_count, "day")} did not fit.`),
    );
  }

  return [
    h("div.cards.roomier", players.map(player)),
    unknown_answers > 0 &&
      note(
        `Estimated from the grids alone on ${counted(unknown_answers, "day")} with no known answer.`,
      ),
  ];
}
