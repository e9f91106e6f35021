// The game on the board. The page edits its string, and the tools say what that string means.
"use strict";

const LENGTH = 5;
const ROWS = 6;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

const game = {
  board: null, // the latest result of import_game, read_picture or practice
  rows: [], // as shown: ahead of `board` while an edit is being checked
  typed: [], // the row being entered: {letter, colour}
  error: "", // why the last action was refused
  earlier: [], // game strings, for Undo
  listeners: [],
  latest: 0,

  get text() {
    return this.board?.game ?? "";
  },
  get settings() {
    return this.text.split(" ").filter((part) => part.includes("="));
  },
  setting(key) {
    return this.settings.find((part) => part.startsWith(`${key}=`))?.slice(key.length + 1);
  },
  get practice() {
    return this.setting("practice");
  },
  get over() {
    return ["won", "lost"].includes(this.board?.status);
  },
  /** Whether the tools can work with the board as it stands. */
  get sound() {
    const { status, rows } = this.board ?? { status: "inconsistent" };
    return status !== "inconsistent" && rows.every((row) => row.word && row.pattern);
  },
  /** A to Z, and any further letter that the clues show the word lists to have. */
  get letters() {
    const { possible, grays, least } = this.board.known;
    return [
      ...new Set([...ALPHABET, ...possible.join(""), ...grays, ...Object.keys(least)]),
    ].sort();
  },
  /** The rows that a summary stands for: at least one, if there is a summary. */
  get summarised() {
    return Number(this.setting("used") ?? this.board?.rows_left === null);
  },

  changed() {
    for (const listener of this.listeners) listener();
  },

  /** Shows the board that `asked` resolves to, unless a later action has overtaken it. */
  async show(asked, { undoable = true, keepTyped = false } = {}) {
    const ticket = ++this.latest;
    const { board, error } = await asked.then(
      (board) => ({ board }),
      (error) => ({ error }),
    );
    if (ticket !== this.latest) return false;
    if (board) {
      if (undoable && this.board && board.game !== this.text) this.earlier.push(this.text);
      if (!keepTyped) this.typed = [...board.pending].map((letter) => ({ letter, colour: "B" }));
      this.board = board;
    }
    this.rows = structuredClone(this.board?.rows ?? []);
    this.error = error?.message ?? "";
    this.changed();
    return Boolean(board);
  },

  load(text, settings = {}, options = {}) {
    return this.show(host.call("import_game", { text, ...settings }), options);
  },

  /** Shows `rows` at once, and then what the tools make of them. */
  edit(rows, switches = {}) {
    const gap = "?".repeat(LENGTH);
    this.rows = rows;
    this.changed();
    const written = rows.map(({ word, pattern }) => `${word || gap}:${pattern || gap}`);
    return this.load([...this.settings, ...written].join(" "), switches, { keepTyped: true });
  },

  guess(guess) {
    return this.show(host.call("practice", { game: this.text, guess }), { undoable: false });
  },

  undo() {
    return this.load(this.earlier.pop(), {}, { undoable: false });
  },
};
