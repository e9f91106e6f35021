// The buttons beside the rows: one to a row, in two sets, for a real game and for practice.
"use strict";

const tools = (() => {
  const tool = (label, run, usable = true, attributes = {}) =>
    button(label, run, "", { disabled: !usable, ...attributes });

  /** A half-typed row goes first, and alone. */
  const undo = () => (typing.begun() ? typing.stop() : game.slot.walk("past"));

  function canUndo() {
    const before = game.slot.next("past");
    return typing.begun() || Boolean(before && (before.practice || !game.practice));
  }

  function draw() {
    const mode = [capitalised(game.mode), h("small", " mode")];
    const own = game.practice
      ? [
          tool("My game", () => practice.goTo(slots.daily)), // where Paste is, not Clear
          tool("Choices", practice.toggleChoices, !game.over),
          tool("Give up", practice.offerToGiveUp, !game.over),
        ]
      : [
          tool("Paste", reading.togglePasting),
          tool("Picture", () => $("picture-file").click()),
          tool("Clear", () => game.slot.clear(), !isBlank(game.now)),
        ];
    patch($("tools"), [
      tool("Hint", hints.toggle, !game.over && (peek(() => game.sound()) ?? true)),
      tool("Undo", undo, canUndo(), { "data-repeats": true }),
      own,
      tool(h("span", mode), () => panels.show(game.practice ? "practice" : "settings")),
    ]);
  }

  return { draw };
})();
