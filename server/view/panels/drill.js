// Drills: one position with a clear lesson, answered from a few choices or freely.
"use strict";

/** A drill's card that the coach judges, and keeps in the journal. */
function liveCard(card, state, change, inReview) {
  const answer = (typed) =>
    attempt("drill", async (call) =>
      change({ marks: await call("drill", { drill: card.drill, guess: answerIn(typed) }) }),
    );
  return drawCard(card, state, { change, answer, told: progress("drill"), inReview });
}

const drill = (() => {
  // `card` is the drill in hand, and `drawnFor` the choices that it was drawn for.
  const FIRST = { theme: "any", queue: [], round: 0, card: null, drawnFor: "", ...NOT_ANSWERED };
  const state = store.part("drill", FIRST);

  function deal(changes) {
    state.change({ round: state.now.round + 1, ...changes });
    $("panels").scrollTop = 0;
  }

  /** Opens the panel on a theme, or on a `queue` of drills' ids. */
  function start(changes) {
    deal({ theme: "any", queue: [], ...changes });
    panels.show("drill");
  }

  /** A drill is drawn at random, so the one in hand is kept in the store. */
  function inHand() {
    const { theme, queue, round, drawnFor, free } = state.now;
    const mode = (theme !== "mine" && slots.daily.now.mode) || "auto";
    const asked = queue.length ? { drill: queue[0] } : { theme, mode };
    const wanted = JSON.stringify([asked, round]);
    if (drawnFor === wanted) return state.now;
    const drawn = { card: ask("drill", asked, { round }), drawnFor: wanted };
    const next = { ...NOT_ANSWERED, ...drawn, free };
    queueMicrotask(() => state.change(next));
    return { ...state.now, ...next };
  }

  function themes() {
    const { journal, causes } = options();
    const own = journal ? [["mine", "My own mistakes"]] : [];
    const all = [["any", "Anything"], ...own, ...causes.map(({ cause, label }) => [cause, label])];
    const { queue, theme } = state.now;
    return choice("Drill me on", all, !queue.length && theme, (theme) =>
      deal({ theme, queue: [] }),
    );
  }

  function draw() {
    const hand = inHand();
    const { card, marks, queue, drawnFor } = hand;
    const change = (changes) => state.now.drawnFor === drawnFor && state.change(changes);
    const next = () => deal({ queue: queue.slice(1) });
    return [
      h(
        "section.card",
        card.title && h("h3", card.title),
        queue.length > 0 && h("small", `${counted(queue.length, "drill")} left in this set`),
        card.notes.map(note),
        liveCard(card, hand, change),
        marks && buttons(button("Next drill", next, "primary")),
      ),
    ];
  }

  return {
    title: "Drills",
    about: "One position, one idea. Any word close to the best passes.",
    hasFields: true,
    draw: () => [awaited(draw), peek(themes)],
    start,
    post: () => ({ text: `Help me with this Wordle drill: \`${inHand().card.drill}\`` }),
  };
})();
