// Saving the day's finished game to the journal. It takes a tap, since only the player knows that
// the tiles are right, and whose game it is.
"use strict";

const saving = (() => {
  function save(day, replaced) {
    const { slot, text } = game;
    attempt("save", async (call) => {
      if (replaced !== undefined) await call("forget_from_journal", { puzzle: replaced });
      const { conflicts, notes } = await call("save_to_journal", { game: text, day });
      const saved = { day, clash: conflicts[0], notes };
      if (textOf(slot.now) === text) slot.amend({ asked: { ...slot.now.asked, saved } });
    });
  }

  function offer() {
    if (game.now.puzzle !== null) return button("Save it", () => save(""));
    return [
      button("As today's", () => save(localDate())),
      button("As yesterday's", () => save(localDate(1))),
    ];
  }

  function outcome({ day, clash, notes }) {
    if (clash === undefined)
      return [
        h(
          "div.saving",
          h("span", "Saved to your journal."),
          button("See your plan", () => panels.show("training")),
        ),
        notes.map(note),
      ];
    return warning(
      `Your journal has another game for puzzle ${number(clash)}. Erase that one, and keep this?`,
      button("Keep the saved one", () => game.ask({ saved: null })),
      button("Replace it", () => save(day, clash)),
    );
  }

  function draw() {
    const whole = game.playedOut && !game.practice && !game.now.summary && !game.now.given;
    if (!whole || !peek(options)?.journal) return;
    const { saved } = game.asked;
    const offered = () => h("div.saving", h("span", "Keep it in your journal"), buttons(offer()));
    return h("div.stack", { tabindex: -1 }, saved ? outcome(saved) : offered(), progress("save"));
  }

  return { draw };
})();
