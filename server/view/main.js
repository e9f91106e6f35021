// The tabs, and starting up. Only the panel in view is built, so no other asks for anything.
"use strict";

const panels = (() => {
  const ALL = { board, known, what_if: whatIf, strategies, review, practice, friends };
  const wide = matchMedia("(min-width: 900px)"); // as in base.css: the board is then always in view
  const tabs = {};
  const sections = {};
  const builtFor = {};
  let wanted = "board";
  let remembered = "";

  const current = () => (wanted === "board" && wide.matches ? "known" : wanted);

  function build(id) {
    const { title, about, worksUnsound, build } = ALL[id];
    builtFor[id] = game.board;
    const content =
      game.sound || worksUnsound ? build() : note("The board needs putting right first.");
    refill(sections[id], [h("div", h("h2", title), h("p.about", about)), content]);
  }

  function remember() {
    const view = { game: game.text, panel: wanted };
    if (JSON.stringify(view) !== remembered) host.remember(view);
    remembered = JSON.stringify(view);
  }

  function draw() {
    const id = current();
    tabs.board.hidden = wide.matches;
    for (const each in tabs) tabs[each].ariaSelected = each === id;
    for (const each in sections) sections[each].hidden = each !== id;
    Object.assign(document.body.dataset, { panel: id, practising: Boolean(game.practice) });
    settleTabs(tabs[id]);
    if (!game.board) return;
    if (id in sections && builtFor[id] !== game.board) build(id);
    remember();
  }

  function show(id) {
    wanted = Object.hasOwn(ALL, id) ? id : "board";
    draw();
    const { offsetLeft, offsetWidth } = tabs[current()];
    $("tabs").scrollLeft = offsetLeft - ($("tabs").clientWidth - offsetWidth) / 2;
  }

  for (const [id, { name }] of Object.entries(ALL)) {
    tabs[id] = h(
      "button",
      { id: `${id}-tab`, role: "tab", "aria-controls": id, onclick: () => show(id) },
      name,
    );
    if (id !== "board")
      sections[id] = h("section.panel", {
        id,
        role: "tabpanel",
        tabindex: -1,
        "aria-labelledby": `${id}-tab`,
      });
  }
  put($("tabs"), Object.values(tabs));
  put($("panels"), Object.values(sections));
  const settleTabs = roving($("tabs"), { ArrowLeft: -1, ArrowRight: 1 });
  wide.onchange = draw;
  game.listeners.push(draw);
  draw();

  return { show, showBoard: () => wide.matches || show("board") };
})();

/** A game that cannot be read leaves an empty board to work on, and the reason. */
async function openView({ game: text = "", panel = "board", mode = "auto", pool = "auto" }) {
  if (await game.load(text, { mode, pool })) return panels.show(panel);
  const { error } = game;
  if (!game.board) await game.load("");
  game.error = error;
  game.changed();
}

host.start(openView, restyle).catch((error) => put($("problems"), warning(error.message)));
