// The sections and their panels, drawing the page, and starting up. Only the panel in view is
// drawn, so no other asks for anything. A panel is {title, about, draw}, and may have:
//
//   ofGame     it needs a board that the tools can work with
//   hasFields  keys typed beside it are not the board's
//   post       gives the {label, text} that a chat's card offers to post, in place of the game
"use strict";

const panels = (() => {
  const SECTIONS = { board: "Play", review: "Review", friends: "Friends", more: "More" };
  const FURTHER = { training, practice, drill, plan, what_if: whatIf, known, strategies, settings };
  const ALL = { board: {}, review, friends, more: menuOf(FURTHER), ...FURTHER };

  const wanted = () => (Object.hasOwn(ALL, shownPanel.now) ? shownPanel.now : "board");

  /** Where the board is always in view, Play has something beside it. */
  function inView() {
    if (wanted() !== "board" || frame.layout() !== "wide") return wanted();
    return game.practice ? "practice" : "more";
  }

  function show(panel) {
    const fromTabs = document.activeElement.matches("nav *");
    shownPanel.set(panel);
    draw();
    $("panels").scrollTop = 0;
    if (!fromTabs) $(panel === "board" ? "grid" : panel).focus({ preventScroll: true });
  }

  const toBoard = () => frame.layout() !== "wide" && button("Go to the board", () => show("board"));

  function section(id) {
    const { title, about, ofGame, draw } = ALL[id];
    const back = id in FURTHER && button("‹ More", () => show("more"), "quiet.back");
    const content = () =>
      ofGame && !game.sound() ? warning("The board needs putting right first.", toBoard()) : draw();
    return h(
      "section.panel",
      { id, key: id, tabindex: -1, "aria-label": title },
      h("div.heading", back, h("h2", title), about && h("p.about", about)),
      reading.arrival() || awaited(content),
    );
  }

  function cardButtons(id) {
    const { label = "Discuss", text } = peek(ALL[id].post ?? gamePost) || {};
    return [
      id !== "board" && button("‹ Board", () => show("board"), "quiet.to-board"),
      text && button(label, () => post(text), "quiet"),
    ];
  }

  function drawPanels() {
    const [id, inCard] = [inView(), frame.layout() === "card"];
    const current = wanted() in FURTHER ? "more" : wanted();
    const tab = ([each, name]) =>
      button(name, () => show(each), "", { "aria-current": each === current && "page" });
    document.body.dataset.panel = id;
    patch($("nav"), Object.entries(SECTIONS).map(tab));
    patch($("actions"), [
      inCard && cardButtons(id),
      host.inChat && button(inCard ? "Expand" : "Shrink", () => frame.expand(inCard), "quiet"),
    ]);
    patch($("panels"), id !== "board" && section(id));
  }

  return {
    ...{ show, toBoard, wanted, draw: drawPanels },
    current: () => ALL[inView()],
    /** The panel to be in for the board to be seen. */
    withBoard: () => (frame.layout() === "wide" ? wanted() : "board"),
  };
})();

function draw() {
  draw.due = false;
  keepingFocus(() => {
    frame.draw();
    panels.draw();
    for (const part of [tiles, standing, tools, reading, message]) part.draw();
  });
  requests.sweep();
}

/** Draws once, after all the changes in hand. */
function redraw() {
  if (!draw.due) queueMicrotask(() => draw.due && draw());
  draw.due = true;
}

/** A practice game's address has none of its guesses, nor its word. */
function address() {
  const panel = panels.wanted();
  if (reading.opening()) return { ...reading.opening(), panel };
  if (game.practice) return { game: textOf({ ...game.now, rows: [] }), panel };
  return { game: game.text, panel, ...(game.answer && { answer: game.answer }) };
}

let changed = false;
store.listeners.push(requests.dismiss, redraw, () => {
  if (!changed) queueMicrotask(() => ((changed = false), host.follow(game.text, address())));
  changed = true;
});

frame.draw();
host
  .start({
    open: (view) => (host.inChat || startDay(), reading.open(view)),
    // A chat's card belongs to the day of its message, so it keeps its game.
    restore: (kept) => (store.restore(kept), kept.lastPlayed || startDay()),
    restyle: frame.restyle,
  })
  .catch((error) => attempt("board", () => Promise.reject(refusal(error.message))));
if (!host.inChat) addEventListener("visibilitychange", () => document.hidden || startDay());
