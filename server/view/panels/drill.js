// Drills: one position with a clear lesson, answered from a few choices or freely.
"use strict";

const NOT_ANSWERED = { typed: "", marks: null, choices: null };

/** A drill's card that the coach judges. `state` is as NOT_ANSWERED, and `change` changes it. */
function liveCard(card, state, change) {
  const answer = (chosen) =>
    attempt("drill", async () => {
      const guess = chosen();
      if (!guess) throw refusal("Type the word that you would play.");
      change({ marks: await host.call("drill", { drill: card.drill, guess }) });
    });
  const check = () => answer(() => wordIn(state.typed));
  const offerChoices = state.choices ?? !card.free;
  const typed = [
    h(
      "div.fields",
      wordField(offerChoices ? "Or your own word" : "Your word", state.typed, (typed) => change({ typed }), check, { key: "own" }),
      button("Check", check, offerChoices ? "" : "primary"),
    ),
    progress("drill"),
    toggle("Offer choices", "", offerChoices, (choices) => change({ choices })),
  ];
  return drawCard(card, {
    marks: state.marks,
    answer: (word) => answer(() => word),
    typed,
    offerChoices,
  });
}

const drill = (() => {
  // `card` is the drill in hand, and `drawnFor` the choices that it was drawn for.
  const FIRST = { theme: "any", queue: [], round: 0, card: null, drawnFor: "", ...NOT_ANSWERED };
  const state = store.part("drill", FIRST);

  const deal = (changes) => state.change({ round: state.now.round + 1, ...changes });

  /** Opens the panel on a theme, or on a `queue` of drills' ids. */
  function start(changes) {
    deal({ theme: "any", queue: [], ...changes });
    panels.show("drill");
  }

  /** A drill is drawn at random, so the one in hand is kept in the store. */
  function inHand() {
    const { theme, queue, round, drawnFor, choices } = state.now;
    const mode = slots.daily.now.mode ?? "normal";
    const asked = queue.length ? { drill: queue[0] } : { theme, mode };
    const wanted = JSON.stringify([asked, round]);
    if (drawnFor === wanted) return state.now;
    const drawn = { card: ask("drill", asked, { round }), drawnFor: wanted };
    const next = { ...NOT_ANSWERED, ...drawn, choices: choices === false ? false : null };
    queueMicrotask(() => state.change(next));
    return { ...state.now, ...next };
  }

  function themes({ themes }) {
    const own = peek(options)?.journal ? [["mine", "My own mistakes"]] : [];
    const all = [["any", "Anything"], ...own, ...themes.map(({ theme, label }) => [theme, label])];
    const { queue, theme } = state.now;
    return choice("Drill me on", all, !queue.length && theme, (theme) => deal({ theme, queue: [] }));
  }

  function draw() {
    const hand = inHand();
    const { card, marks, queue, drawnFor } = hand;
    const change = (changes) => state.now.drawnFor === drawnFor && state.change(changes);
    const next = () => deal({ queue: queue.slice(1) });
    return [
      h(
        "section.card",
        card.label && h("h3", card.label),
        queue.length > 0 && h("small", `${counted(queue.length, "drill")} left for today`),
        card.notes.map(note),
        liveCard(card, hand, change),
        marks && buttons(button("Next drill", next, "primary")),
      ),
      themes(card),
    ];
  }

  /** A theme that cannot be had must not shut the player out of the others. */
  const stuck = (question, shown) => [
    shown(question),
    question.error && buttons(button("Any drill", () => deal({ theme: "any", queue: [] }))),
  ];

  return {
    title: "Drills",
    about: "One position, one idea. Any word close to the best passes.",
    hasFields: true,
    draw: () => awaited(draw, stuck),
    start,
  };
})();
