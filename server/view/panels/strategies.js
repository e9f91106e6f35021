// Strategies: each is played against every word left, and the rows it needs are tallied.
"use strict";

const STRATEGIES = {
  optimal: { name: "Quickest play", idea: "Fewest guesses on average" },
  groups: { name: "Most groups", idea: "Splits the words most finely" },
  entropy: { name: "Entropy", idea: "Gains the most information" },
  expected_size: { name: "Fewest left", idea: "Leaves fewest words on average" },
  minimax: { name: "Minimax", idea: "Makes the worst case smallest" },
};

const strategies = (() => {
  const SAFEST = { name: "Safest play", idea: "Loses as seldom as it can" };

  function distribution({ first_row, shares, lost, expected_more, exact }) {
    const items = shares.map((size, i) => ({
      label: [h("span.unseen", "Row "), String(first_row + i)],
      size,
      value: percent(size),
    }));
    return [
      h("p.headline", h("b", roughly(number(expected_more, 2), exact)), " to go"),
      bars([...items, { label: "Lost", size: lost, value: percent(lost), kind: "bad" }]),
    ];
  }

  function whyItLoses(quickest, safest) {
    const opening = `The quickest play loses ${percent(quickest.lost)} of games from here.`;
    if (safest.lost >= quickest.lost - 1e-9)
      return safest.exact
        ? `${opening} No play does better: the words left are too alike for the rows left.`
        : `${opening} No safer play was found in the time.`;
    const price = number(safest.expected_more - quickest.expected_more, 3);
    return (
      `${opening} It goes by the average, where a loss is only one row more than a win in six, ` +
      `so it takes a small risk to win sooner the rest of the time. The safest play ` +
      `${safest.lost ? `loses ${percent(safest.lost)}` : "never loses"}, for ${price} guesses more.`
    );
  }

  function draw() {
    const { row, field } = rowChooser("strategiesRow");
    const played = (strategy, goal = "fewest") =>
      ask("play_strategy", { game: game.text, row, strategy, goal }, PATIENT);
    // One at a time, so that the cards fill as they are ready.
    let waiting = false;
    const wait = (question, state) => ((waiting = !question.done), state(question));
    const cardOf = ({ name, idea }, ...asked) =>
      card(
        name,
        h("small", idea),
        waiting
          ? h("p.working", "Waiting its turn…")
          : awaited(() => distribution(played(...asked)), wait),
      );
    const quickest = peek(() => played("optimal"));
    const risky = quickest?.lost > 0;
    const cards = Object.entries(STRATEGIES).map(([strategy, about]) => [
      cardOf(about, strategy),
      strategy === "optimal" && risky && cardOf(SAFEST, strategy, "safest"),
    ]);
    return [
      field,
      risky && peek(() => h("p.risk", whyItLoses(quickest, played("optimal", "safest")))),
      h("div.cards.distributions", cards),
      game.board().rows_left === null &&
        warning("It is not known how many rows your clues took, so they count as one."),
      note(
        "“To go” is the average number of guesses, with a loss as a seventh row. ≈ marks play that is not proven best.",
      ),
    ];
  }

  return {
    title: "Strategies",
    about: "The row in which each way of playing would win.",
    ofGame: true,
    draw,
  };
})();
