// The space between the rows and the keyboard. It says one thing at a time, the most pressing,
// and has room kept for it, so that no tile moves from under a finger.
"use strict";

const message = (() => {
  const refuse = (text) => attempt("board", () => Promise.reject(refusal(text)));

  function repairs({ repairs = [], changes }, changed) {
    const use = (text) => async (call) => {
      const [from, mended] = [game.text, gameOf(await call("import_game", { text }))];
      const { mode, summary, summarised, rows } = mended;
      if (game.text === from) game.edit(rows, { mode, summary, summarised, ...changed });
    };
    const offer = (text, i) =>
      button(recoloured(changes[i]), () => attempt("board", use(text)), "repair", { key: text });
    return repairs.map((text, i) => text !== game.text && offer(text, i));
  }

  function doubt() {
    const [first, ...doubts] = game.now.doubts;
    if (!first) return;
    const more = doubts.length ? ` (${doubts.length} more to check)` : "";
    return warning(
      first.message + more,
      button("It is right", () => game.slot.step({ doubts })),
      first.about === "word" &&
        game.rows[first.row - 1] &&
        button("Retype the row", () => typing.retype(first.row - 1)),
      first.of === game.text && repairs(first, { doubts }),
    );
  }

  function retyping() {
    const at = game.now.retyping;
    if (at === null) return;
    const was = upper(game.rows[at].word);
    return [
      h("p", `Type the word that should be in place of ${was}, then Enter. The colours stay.`),
      buttons(
        button("Cancel", typing.stop),
        at === game.rows.length - 1 && button("Remove the row", typing.removeLastRow),
      ),
    ];
  }

  function gap() {
    const at = game.rows.findIndex(({ word, pattern }) => !word || !pattern);
    if (at < 0) return;
    return game.rows[at].word
      ? warning(`The colours of row ${at + 1} could not be read. Tap its tiles to set them.`)
      : h("p", `A share has no words. Type the word for row ${at + 1}, then Enter.`);
  }

  function problem() {
    const [first] = game.board().problems;
    return first && warning(first.message, repairs(first));
  }

  function howToType() {
    const swatch = (colour, name) => h("span", h("i.swatch", { "data-colour": colour }), name);
    return [
      (!game.now.typed.word && peek(standing.odds)) ||
        h("p", "Type a guess, tap its tiles to match your game, then press Enter."),
      h("small.with-keys", "The arrow keys reach a tile, and Space colours it."),
      game.now.summary
        ? note("Your earlier rows are known by their clues, which the keys show.")
        : h(
            "p.legend",
            { "aria-hidden": "true" },
            swatch("G", "Right place"),
            swatch("Y", "Elsewhere"),
            swatch("B", "Not in it"),
          ),
    ];
  }

  function prompt() {
    if (game.won) return h("p", "Solved. See how much was skill, and how much luck.");
    if (game.over)
      return h("p", game.answer ? `The word was ${upper(game.answer)}.` : "Not this time.");
    return game.practice ? practice.prompt() : howToType();
  }

  function nextSteps() {
    const ended = game.over && peek(() => game.sound());
    return buttons(
      ended &&
        game.rows.length &&
        panels.wanted() !== "review" &&
        button("See the review", () => panels.show("review"), "primary"),
      ended && game.practice && button("Play again", () => practice.start("board")),
      game.slot.next("future") && button("Redo", () => game.slot.walk("future")),
    );
  }

  /** The check of the board shows only if it fails or drags, since it is usually over at once. */
  function unchecked(question, state) {
    return (question.error || question.slow) && state(question);
  }

  function content() {
    const checked = awaited(() => void game.board(), unchecked);
    const pressing =
      progress("board") || reading.arrival() || checked || retyping() || practice.confirmation();
    const told = () => [doubt() || gap() || peek(problem) || prompt(), nextSteps()];
    return pressing || hints.draw() || told();
  }

  function draw() {
    patch($("message"), content());
    // A live region is read out whenever it is rewritten, so it is left alone unless it differs.
    const said = [...$("message").querySelectorAll("p:not(.legend, .working *), :scope > .unseen")];
    patch($("spoken"), said.map((node) => node.textContent).join(" "));
  }

  return { draw, refuse };
})();
