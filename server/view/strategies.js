// Strategies: each is played against every word left, and the rows it needs are tallied.
"use strict";

const strategies = (() => {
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

  /** A strategy that ran out of time is not yet itself, so it is given longer. */
  async function play(asked, stillWanted) {
    const quick = await host.call("play_strategy", asked);
    if (quick.exact || !stillWanted()) return quick;
    return host
      .call("play_strategy", { ...asked, seconds: quick.longer_seconds })
      .catch(() => quick);
  }

  /** One at a time, so that the cards fill as they are ready and a new game drops the rest. */
  function cards(here) {
    const shown = () => node.isConnected;
    let queue = Promise.resolve();
    const card = ([strategy, { name, idea }]) => {
      const played = queue.then(() => shown() && play({ ...here, strategy }, shown));
      queue = played.catch(() => {});
      return h(
        "section.card",
        h("h3", name),
        h("small", idea),
        output(() => played.then(distribution)),
      );
    };
    const node = h("div.cards.distributions", Object.entries(STRATEGIES).map(card));
    return node;
  }

  function build() {
    const box = h("div");
    const deal = () => put(box, cards({ game: game.text, row: chooser.row() }));
    const chooser = rowChooser(deal);
    deal();
    return [
      chooser.field && h("div.fields", chooser.field),
      box,
      game.board.rows_left === null &&
        warning("The summary does not say how many rows it took, so it counts as one."),
      note(
        "“To go” is the average number of guesses, with a loss as a seventh row. ≈ marks play whose search was cut short.",
      ),
    ];
  }

  return {
    name: "Strategies",
    title: "Strategies",
    about: "The row in which each strategy would win, over all the words left.",
    build,
  };
})();
