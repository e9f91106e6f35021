// Entering and correcting rows, and which key presses are the board's.
"use strict";

const typing = (() => {
  const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };

  /** The row that typing goes to: one being retyped, the first with no word, or the next. */
  function row() {
    const wordless = game.rows.findIndex(({ word }) => !word);
    return game.now.retyping ?? (wordless >= 0 ? wordless : game.over ? -1 : game.rows.length);
  }

  /** A letter starts in the colour that its key shows, to save the player taps. */
  function startingColour(letter, { word, pattern }) {
    if (greensSoFar()[word.length] === letter) return "G";
    const repeated = [...word].some((typed, slot) => typed === letter && pattern[slot] === "Y");
    return !repeated && keyOf(letter).unplaced ? "Y" : "B";
  }

  function type(letter) {
    const { typed } = game.now;
    if (row() < 0 || typed.word.length === LENGTH) return;
    const pattern = typed.pattern + startingColour(letter, typed);
    game.slot.amend({ typed: { word: typed.word + letter, pattern } });
  }

  const begun = () => Boolean(game.now.typed.word) || game.now.retyping !== null;

  const stop = () => game.slot.amend(NOT_TYPING);

  const grayRow = (word) => ({ word, pattern: "B".repeat(word.length) });

  /** The row keeps its colours, and its word too until Enter. */
  const retype = (at, start = "") => game.slot.amend({ retyping: at, typed: grayRow(start) });

  const removeLastRow = () => game.edit(game.rows.slice(0, -1), NOT_TYPING);

  /** Past the start of a row it goes on into the word above, and past that takes the row away. */
  function erase() {
    const { typed, retyping } = game.now;
    const above = game.rows.findLastIndex(({ word }) => word);
    const shorter = { word: typed.word.slice(0, -1), pattern: typed.pattern.slice(0, -1) };
    if (typed.word) game.slot.amend({ typed: shorter });
    else if (retyping !== null) retyping === game.rows.length - 1 ? removeLastRow() : stop();
    else if (above >= 0 && !game.practice) retype(above, game.rows[above].word.slice(0, -1));
  }

  function submit() {
    const [at, { word, pattern }] = [row(), game.now.typed];
    if (at < 0 || !word) return;
    if (word.length < LENGTH) return message.refuse("A word has five letters.");
    if (game.practice) return practice.guess(word);
    const entered = { word, pattern: game.rows[at]?.pattern || pattern };
    game.edit(game.rows.toSpliced(at, 1, entered), NOT_TYPING);
  }

  function recolour(at, slot) {
    const turned = ({ word, pattern }) => {
      const colours = [...(pattern || "B".repeat(LENGTH))];
      return { word, pattern: colours.with(slot, NEXT_COLOUR[colours[slot]]).join("") };
    };
    if (game.rows[at]) game.edit(game.rows.with(at, turned(game.rows[at])));
    else game.slot.amend({ typed: turned(game.now.typed) });
  }

  let guessing = null; // while a practice guess waits for its colours

  /** Keys pressed while a practice guess is out wait their turn, so that none is lost. */
  function press(key) {
    const run = () => (({ Enter: submit, Backspace: erase, Escape: stop })[key] ?? type)(key);
    if (!game.practice) return void run();
    const { slot } = game;
    guessing = Promise.resolve(guessing).then(() => game.slot === slot && run());
  }

  /** Whether what happened at `target` is the board's business, and no field's or other panel's. */
  const reaches = (target) =>
    $("board").checkVisibility() &&
    !target.closest("input[type=text], textarea") &&
    ($("board").contains(target) || !panels.current().hasFields);

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !reaches(target)) return;
    if (!/^(\p{L}|Enter|Backspace|Escape)$/u.test(key)) return;
    const onBoard = target === document.body || $("board").contains(target);
    if (key.length > 1 && !onBoard) return;
    const endsRow = game.now.typed.word.length === LENGTH && target.matches(".tile, .key");
    if (key === "Enter" && target.matches("button") && !endsRow) return;
    event.preventDefault();
    if (event.repeat && !game.now.typed.word) return; // a held key stops at the start of its row
    $("grid").focus({ preventScroll: true }); // or Enter would press the button last clicked
    press(key.length === 1 ? key.toLowerCase() : key);
  }

  document.addEventListener("keydown", onKey);
  return { row, press, recolour, retype, begun, stop, grayRow, removeLastRow, reaches };
})();
