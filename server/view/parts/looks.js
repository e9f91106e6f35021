// Dark and high contrast. A chat sets its own theme; else the player's choice outranks the system's.
"use strict";

const looks = {
  SYSTEM: {
    dark: matchMedia("(prefers-color-scheme: dark)"),
    contrast: matchMedia("(prefers-contrast: more)"),
  },

  has: (look) => document.documentElement.dataset[look] === "true",

  apply(chosen) {
    for (const [look, system] of Object.entries(this.SYSTEM))
      document.documentElement.dataset[look] = chosen[look] ?? system.matches;
  },

  watch(redraw) {
    for (const system of Object.values(this.SYSTEM)) system.onchange = redraw;
  },
};
