// Light, dark and high contrast. The player's choice outranks the chat's, and that the system's.
"use strict";

const restyle = (() => {
  const SYSTEM = {
    dark: matchMedia("(prefers-color-scheme: dark)"),
    contrast: matchMedia("(prefers-contrast: more)"),
  };
  const root = document.documentElement;
  const context = {}; // what a chat has said of itself
  const chosen = stored((storage) => JSON.parse(storage.getItem("looks"))) ?? {};

  /** A sandboxed frame has no storage; the choice then lasts as long as the page. */
  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  function apply() {
    const hosted = { dark: context.theme && context.theme === "dark" };
    for (const look in SYSTEM)
      root.dataset[look] = $(look).ariaPressed =
        chosen[look] ?? hosted[look] ?? SYSTEM[look].matches;
    $("expand").hidden = !context.availableDisplayModes?.includes("fullscreen");
    $("expand").textContent = context.displayMode === "fullscreen" ? "Shrink" : "Expand";
  }

  function restyle(changes) {
    Object.assign(context, changes);
    apply();
  }

  for (const look in SYSTEM) {
    SYSTEM[look].onchange = apply;
    $(look).onclick = () => {
      chosen[look] = root.dataset[look] !== "true";
      stored((storage) => storage.setItem("looks", JSON.stringify(chosen)));
      apply();
    };
  }
  $("expand").onclick = () =>
    host.display(context.displayMode === "fullscreen" ? "inline" : "fullscreen").then(
      ({ mode }) => restyle({ displayMode: mode }),
      (error) => toast(error.message),
    );
  root.classList.toggle("in-chat", host.inChat);
  if (host.inChat) document.querySelector("main").after(document.querySelector("header"));
  apply();
  return restyle;
})();
