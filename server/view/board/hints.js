// Hints, of three kinds. A step is fetched only when it is asked for, and says first what it gives
// away. One that may give the answer is asked for twice.
"use strict";

const hints = (() => {
  const KINDS = { layout: "Lay it out", ladder: "Nudge me", meaning: "Give a clue" };
  const BEST = "best"; // the level after the last
  const MOST_SHAPES = 8; // past that, the hint gives each letter's places
  const CLEARLY = 0.05; // guesses by which an odd word must beat an everyday one to be mentioned

  /** `path` holds the levels taken. With `sure` false, the last of them waits to be confirmed. */
  const show = (kind, path, sure = true) => game.ask({ hint: { kind, path, sure } });
  const close = () => game.ask({ hint: null });

  const sign = (label, name, onclick) => button(label, onclick, "sign", { "aria-label": name });

  function box(content, ...onward) {
    const { kind, path } = game.asked.hint;
    const back = () => (path.length > 1 ? show(kind, path.slice(0, -1)) : show(null, []));
    return h(
      "div.hint",
      h("div.told", { role: "group", "aria-label": "Hint" }, content),
      buttons(kind && sign("‹", "Back", back), onward, sign("×", "Close the hint", close)),
    );
  }

  const onward = (label, onclick) => button(label, onclick, "onward");

  const chooser = () =>
    box(
      h(
        "p",
        "See the shapes that your tiles allow, take small steps, or get a clue to the meaning.",
      ),
      Object.entries(KINDS).map(([kind, label]) => onward(label, () => show(kind, [1]))),
    );

  function step(kind, path) {
    const asked = { game: game.text, kind, level: path.at(-1) };
    const { hint, shapes, unused, notes, ...next } = ask("get_hint", asked, PATIENT);
    const [level, reveals, spoils] = next.next_level
      ? [next.next_level, next.next_reveals, next.next_spoils]
      : [BEST, "the best word", true];
    return box(
      [
        h("p", recoloured(hint)),
        shapes.length > 0 &&
          shapes.length <= MOST_SHAPES &&
          h(
            "div.shapes",
            h("small", "Shapes:"),
            shapes.map((shape) => h("b", shape)),
          ),
        unused && h("p.unused", h("small", "Not tried: "), [...unused].join(" ")),
        notes.map(note),
      ],
      kind === "layout"
        ? onward(KINDS.meaning, () => show("meaning", [1]))
        : onward(`Next: ${recoloured(reveals)}`, () => show(kind, [...path, level], !spoils)),
    );
  }

  function bestWord() {
    const best = ask("best_move", { game: game.text }, PATIENT);
    const { word, everyday, everyday_lost, safer, notes } = best;
    const told = [
      ["Play ", h("b", upper(everyday ?? word)), "."],
      everyday_lost >= CLEARLY && ` ${upper(word)} is a little better, but few would think of it.`,
      safer && safer !== everyday && ` ${upper(safer)} is slower, but loses less often.`,
    ];
    return box([h("p", told), notes.map(note)]);
  }

  function draw() {
    if (!game.asked.hint) return;
    const { kind, path, sure } = game.asked.hint;
    if (!kind) return chooser();
    if (!sure)
      return box(
        h("p", "The next step may give the answer away."),
        onward("Show it", () => show(kind, path)),
      );
    return awaited(
      () => (path.at(-1) === BEST ? bestWord() : step(kind, path)),
      (question, state) => box(state(question)),
    );
  }

  return { draw, toggle: () => (game.asked.hint ? close() : show(null, [])) };
})();
