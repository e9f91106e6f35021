// Practice: a game against a word that stays on the server until the end.
"use strict";

const practice = (() => {
  const CHOICES = 4;
  const form = store.part("practising", { mode: null, code: "", choices: false });

  const nextMode = () => form.now.mode ?? game.mode;

  function goTo(slot) {
    onBoard.set(slot.name);
    panels.show("board");
  }

  /** Puts a practice game on the board. One that is already here goes on from where it is. */
  function join(board, slot = slots.practice) {
    const next = gameOf(board);
    const here = Object.values(slots).find(({ now }) => now.practice === next.practice);
    if (here && next.rows.length <= here.now.rows.length) onBoard.set(here.name);
    else game.replace(next, here ?? slot);
  }

  async function begin(call, asked, slot) {
    join(await call("practice", asked), slot);
    panels.show("board");
  }

  /** The words are counted as in the day's game. */
  const gameFor = (chosen) => textOf({ ...NEW_GAME, pool: slots.daily.now.pool, ...chosen });

  const start = (task) =>
    attempt(task, (call) => begin(call, { game: gameFor({ mode: nextMode() }) }));

  /** Plays on from a row of the finished game, and leaves any practice game waiting. */
  const replay = (row) =>
    attempt("replay", (call) => begin(call, { game: game.text, row }, slots.replay));

  /** The game that an invitation or a review's summary is for, if `text` has one. */
  function invitedTo(text) {
    const [, practice, star, mode] =
      text.match(/Wordle practice ([\w-]+)(?: \S\/6(\*)?)?(?: so far)?(?: \((\w+) mode\))?/i) ?? [];
    return practice && gameFor({ practice, mode: mode ?? (star && "hard") });
  }

  function accept(call) {
    const typed = form.now.code.trim();
    const practice = typed.match(/^(?:practice=)?([\w-]+)$/)?.[1];
    const text = invitedTo(typed) ?? (practice && gameFor({ practice }));
    if (!text) throw refusal("No practice code is in that. Paste all that your friend sent.");
    return begin(call, { game: text });
  }

  /** Once the word is known, no row of its game can be taken back. */
  function play(move) {
    const { slot, text } = game;
    return attempt("board", async (call) => {
      const next = gameOf(await call("practice", { game: text, ...move }));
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
    const menu = () =>
      wordMenu(ask("practice", { game: game.text, choices: CHOICES }).choices, guess);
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
    const play = () => attempt("practice", accept);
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
        textField("A friend's code", form.now.code, (code) => form.change({ code }), play),
        button("Play their word", play),
      ),
      progress("practice"),
    ];
  }

  return {
    title: "Practice",
    about: "Play against a random word, or a friend's.",
    offerToGiveUp: () => game.ask({ givingUp: true }),
    ...{
      draw,
      start,
      replay,
      invitedTo,
      begin,
      join,
      guess,
      goTo,
      prompt,
      confirmation,
      toggleChoices,
    },
  };
})();
