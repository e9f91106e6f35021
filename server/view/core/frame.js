// The three layouts: `wide`, with the board beside a panel; `narrow`, with one at a time; and in a
// chat `card`, which has no sections and expands to one of the others.
"use strict";

const chosenLooks = store.part("looks", {});

const frame = (() => {
  const MOST_INLINE = 500; // px; what a chat allows a view that is not full screen
  const wide = matchMedia("(min-width: 900px)");
  const root = document.documentElement;
  const context = {}; // what a chat has said of itself
  let unfolded = false; // where a chat has no full screen, the page opens in the card's place

  const inline = () => host.inChat && context.displayMode !== "fullscreen";

  function layout() {
    if (inline()) return unfolded ? "narrow" : "card";
    return wide.matches ? "wide" : "narrow";
  }

  function draw() {
    const { safeAreaInsets = {}, containerDimensions: { height, maxHeight } = {} } = context;
    const room = Math.min(MOST_INLINE, maxHeight ?? height ?? MOST_INLINE);
    Object.assign(root.dataset, { layout: layout(), inline: inline() });
    root.style.setProperty("--room", `${room}px`);
    for (const side of ["top", "right", "bottom", "left"])
      root.style.setProperty(`--inset-${side}`, `${safeAreaInsets[side] ?? 0}px`);
    for (const [name, value] of Object.entries(context.styles?.variables ?? {}))
      root.style.setProperty(name, value ?? ""); // the colours and type that base.css looks for
    looks.apply({ ...chosenLooks.now, ...(context.theme && { dark: context.theme === "dark" }) });
  }

  function restyle(changes) {
    Object.assign(context, changes);
    redraw();
  }

  async function expand(wanted) {
    const offered = context.availableDisplayModes?.includes("fullscreen");
    const { mode = context.displayMode } = offered
      ? await host.display(wanted ? "fullscreen" : "inline").catch(() => ({}))
      : {};
    unfolded = wanted && mode !== "fullscreen";
    restyle({ displayMode: mode });
  }

  wide.onchange = () => redraw();
  looks.watch(() => redraw());
  return { layout, draw, restyle, expand };
})();
