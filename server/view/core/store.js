// All that the player has done or chosen, as plain data that outlives the tab. The page is drawn
// from this and from the coach's answers to it, and from nothing else.
"use strict";

const store = (() => {
  const PREFIX = "board.1."; // the number changes with the shape of what is stored
  const firsts = {};
  const state = {};
  const listeners = [];

  const read = (name) => stored(() => JSON.parse(localStorage.getItem(PREFIX + name)));

  /** Takes parts that are already kept elsewhere. */
  function restore(parts) {
    for (const name in parts) if (name in firsts) state[name] = parts[name] ?? firsts[name];
    for (const listener of listeners) listener();
  }

  /** Each part is stored by itself, so that two tabs overwrite only what both have changed. */
  function set(parts) {
    for (const name in parts)
      stored(() => {
        localStorage.removeItem(PREFIX + name); // if the new one is too large, the old must not return
        localStorage.setItem(PREFIX + name, JSON.stringify(parts[name]));
      });
    restore(parts);
  }

  /** Declares a part of the state, and gives the way to it. */
  function part(name, first) {
    firsts[name] = first;
    state[name] = read(name) ?? first;
    return {
      get now() {
        return state[name];
      },
      set: (value) => set({ [name]: value }),
      change: (changes) => set({ [name]: { ...state[name], ...changes } }),
    };
  }

  /** As much as fits in `most` bytes. The games' histories go first, and then the largest parts. */
  function within(most) {
    const size = (value) => new Blob([JSON.stringify(value)]).size;
    const parts = Object.entries(state).filter(
      ([name, value]) => value !== Object(value) || value !== firsts[name],
    );
    const shortened = (steps) =>
      parts.map(([name, value]) => {
        if (!value?.past) return [name, value];
        const last = (games) => games.slice(Math.max(0, games.length - steps));
        return [name, { ...value, past: last(value.past), future: last(value.future) }];
      });
    const tries = [48, 24, 12, 8, 6, 4, 3, 2, 1, 0].map(shortened);
    const kept = tries.find((each) => !(size(each) > most)) ?? tries.at(-1);
    kept.sort(([, a], [, b]) => Boolean(b?.past) - Boolean(a?.past) || size(a) - size(b));
    while (size(kept) > most) kept.pop();
    return Object.fromEntries(kept);
  }

  // Two tabs show one board, each at its own panel. The cards in a chat are each their own.
  addEventListener("storage", ({ key, newValue }) => {
    const name = key?.startsWith(PREFIX) && key.slice(PREFIX.length);
    if (name && newValue && name !== "panel" && !host.inChat) restore({ [name]: read(name) });
  });

  return { part, set, restore, within, listeners };
})();

const shownPanel = store.part("panel", "board");
