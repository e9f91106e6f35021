// Practice: a game against a word that stays on the server until the end.
"use strict";

const practice = (() => {
  const CHOICES = 4;
  const CODE = /(?:Wordle practice |\bpractice=)([\w-]{1,40})/i;
  const form = store.part("practising", { mode: null, code: "", choices: false });

  const nextMode = () => form.now.mode ?? slots.daily.now.mode ?? "normal";

  function goTo(slot) {
    onBoard.set(slot.name);
    panels.show("board");
  }

  async function begin(asked, slot = slots.practice) {
    const next = gameOf(await host.call("practice", asked));
    if (next.practice !== slot.now.practice) slot.step(next);
    goTo(slot);
  }

  /** The words are counted as in the day's game. */
  const withPool = (practice) => textOf({ ...NEW_GAME, pool: slots.daily.now.pool, practice });

  const start = (task) => attempt(task, () => begin({ game: withPool(""), mode: nextMode() }));

  /** Plays on from a row of the finished game, and leaves any practice game waiting. */
  const replay = (row) => begin({ game: game.text, row }, slots.replay);

  /** Whether `text` has a code and no guesses to go with it, as a friend would send it. */
  const isInvitation = (text) => CODE.test(text) && !/:[BGY]{5}/.test(text);

  /** Starts the game that `text` invites to. Its code knows the mode, unless it is an old one. */
  function accept(text) {
    const code = /^[\w-]{1,40}$/.test(text.trim()) ? text.trim() : text.match(CODE)?.[1];
    if (!code) throw refusal("No practice code is in that. Paste all that your friend sent.");
    const named = text.match(/(?:mode=|\()(hard|strict)\b/)?.[1];
    return begin({ game: withPool(code), mode: named ?? (text.includes("/6*") ? "hard" : "auto") });
  }

  /** Once the word is known, no row of its game can be taken back. */
  function play(move) {
    const { slot, text } = game;
    return attempt("board", async () => {
      const next = gameOf(await host.call("practice", { game: text, ...move }));
      if (textOf(slot.now) !== text) return; // the player has moved on
      slot.step(next);
      if (next.answer) slot.forget(({ practice }) => practice === next.practice);
    });
  }

  const guess = (word) => play({ guess: word });

  const confirmation = () =>
    game.asked.givingUp &&
    warning(
      "Give up, and see the word? That cannot be taken back.",
      button("Keep playing", () => game.ask({ givingUp: false })),
      button("Show the word", () => play({ give_up: true })),
    );

  function prompt() {
    const menu = () => wordMenu(ask("practice", { game: game.text, choices: CHOICES }).choices, guess);
    const last = game.rows.at(-1);
    return [
      game.slot === slots.replay
        ? h("p", "Play on from here. The word is drawn anew from those that fit.")
        : h("p", "Practice: type a guess, then Enter."),
      last && h("span.unseen", spokenRow(last)),
      form.now.choices ? awaited(menu) : note("Choices offers a few words. One may be the answer."),
    ];
  }

  function toggleChoices() {
    form.change({ choices: !form.now.choices });
    game.ask({ hint: null, givingUp: false });
  }

  function invitation() {
    const text = `Wordle practice ${game.practice} (${game.mode} mode)`;
    return card(
      "Challenge a friend",
      note("They paste this into their own coach, and get the same word and mode."),
      h("pre", text),
      buttons(button("Copy the code", () => copy(text))),
    );
  }

  function waysBack() {
    const NAMES = { daily: "my game", practice: "my practice game", replay: "the replay" };
    const waits = (slot) => slot !== game.slot && (slot === slots.daily || slot.now.practice);
    const back = (slot) => button(`Back to ${NAMES[slot.name]}`, () => goTo(slot));
    return Object.values(slots).filter(waits).map(back);
  }

  function draw() {
    const modes = Object.keys(settings.MODES).map((mode) => [mode, capitalised(mode)]);
    const join = () => attempt("practice", () => accept(form.now.code));
    const first = slots.practice.now.practice ? "New word" : "Start a practice game";
    return [
      choice("Mode for a new word", modes, nextMode(), (mode) => form.change({ mode })),
      buttons(
        button(first, () => start("practice"), "primary"),
        waysBack(),
      ),
      note("The word is one of the classic answers. Your own game waits, in its own mode."),
      game.practice && invitation(),
      h(
        "div.fields",
        textField("A friend's code", form.now.code, (code) => form.change({ code }), join),
        button("Play their word", join),
      ),
      progress("practice"),
    ];
  }

  return {
    title: "Practice",
    about: "Play against a random word, or a friend's.",
    offerToGiveUp: () => game.ask({ givingUp: true }),
    ...{ draw, start, replay, isInvitation, accept, guess, goTo, prompt, confirmation, toggleChoices },
  };
})();
