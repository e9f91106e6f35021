// The game on the board. The day's game, a practice game and a replay each have a place of their
// own in the store, with their own history for Undo. A change is made first and checked after, so
// a request that fails loses nothing.
"use strict";

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
const NOT_TYPING = {
  typed: { word: "", pattern: "" }, // the row being entered
  retyping: null, // the row whose word that is for, if it has one already
};
const NEW_GAME = {
  mode: null, // until it is stated
  pool: "auto",
  puzzle: null,
  archive: false, // played after its day
  practice: "",
  given: 0, // rows that the puzzle came with
  summary: "", // what is known, in place of the first rows
  summarised: 0, // how many those were
  rows: [], // {word, pattern}; either may be empty
  answer: "", // of a lost game, or of a practice game that has ended
  doubts: [], // {row, tile, about, message}, left by reading a picture or a text
  asked: {}, // the hints and spoilers asked for, which last until the game changes
  ...NOT_TYPING,
};

/** The game that a tool's `board` describes. */
function gameOf(board) {
  const fields = Object.entries(NEW_GAME).map(([name, first]) => [name, board[name] ?? first]);
  return { ...Object.fromEntries(fields), mode: board.mode_assumed ? null : board.mode };
}

function textOf({ mode, pool, puzzle, archive, practice, given, summary, rows }) {
  const gap = "?".repeat(LENGTH);
  const parts = [
    mode && `mode=${mode}`,
    pool !== "auto" && `pool=${pool}`,
    puzzle !== null && `puzzle=${puzzle}`,
    archive && "archive=yes",
    practice && `practice=${practice}`,
    given && `given=${given}`,
    summary,
    ...rows.map(({ word, pattern }) => `${word || gap}:${pattern || gap}`),
  ];
  return parts.filter(Boolean).join(" ");
}

const isBlank = ({ rows, summary, practice }) => !rows.length && !summary && !practice;

/** A place in the store for one game and its history. */
function gameSlot(name) {
  const MOST_STEPS = 48;
  const part = store.part(name, { game: NEW_GAME, past: [], future: [] });
  const shelved = () => ({ ...part.now.game, ...NOT_TYPING, asked: {} });
  return {
    name,
    get now() {
      return part.now.game;
    },
    /** A change too small for Undo, such as a letter typed. */
    amend: (changes) => part.change({ game: { ...part.now.game, ...changes } }),
    step(changes) {
      const past = [...part.now.past, shelved()].slice(-MOST_STEPS);
      part.set({ game: { ...part.now.game, asked: {}, ...changes }, past, future: [] });
      if (name === "daily") lastPlayed.set(localDate()); // a page may stay in view past midnight
    },
    /** An empty board with the same mode and pool. */
    clear() {
      this.step({ ...NEW_GAME, mode: this.now.mode, pool: this.now.pool });
    },
    /** Undo will no longer lead to the games that are `unwanted`. */
    forget: (unwanted) => part.change({ past: part.now.past.filter((each) => !unwanted(each)) }),
    /** `towards` is "past" for Undo, or "future" for Redo. */
    next: (towards) => part.now[towards].at(-1),
    walk(towards) {
      const other = towards === "past" ? "future" : "past";
      part.set({
        game: this.next(towards),
        [towards]: part.now[towards].slice(0, -1),
        [other]: [...part.now[other], shelved()],
      });
    },
  };
}

const slots = Object.fromEntries(["daily", "practice", "replay"].map((n) => [n, gameSlot(n)]));
const onBoard = store.part("onBoard", "daily");

const dailyMode = () => slots.daily.now.mode ?? "normal";

const game = {
  get slot() {
    return slots[onBoard.now];
  },
  get now() {
    return this.slot.now;
  },
  get text() {
    return textOf(this.now);
  },
  get rows() {
    return this.now.rows;
  },
  get mode() {
    return this.now.mode ?? "normal";
  },
  get practice() {
    return this.now.practice;
  },
  get used() {
    return this.now.summarised + this.rows.length;
  },
  get won() {
    return this.rows.at(-1)?.pattern === SOLVED;
  },
  get playedOut() {
    return this.won || this.used >= ROWS;
  },
  get over() {
    return this.playedOut || Boolean(this.practice && this.answer); // or given up
  },
  /** Only a game that ended without a win has need of one. */
  get answer() {
    return this.practice || (this.playedOut && !this.won) ? this.now.answer : "";
  },
  get asked() {
    return this.now.asked;
  },
  /** Notes something that the player has asked of this position. */
  ask(changes) {
    this.slot.amend({ asked: { ...this.asked, ...changes } });
  },

  /** What the coach makes of the board. As `ask`, it throws until that is known. */
  board() {
    return ask("import_game", { text: this.text });
  },
  /** Whether the tools can work with the board as it stands. */
  sound() {
    const { status, rows } = this.board();
    return status !== "inconsistent" && rows.every((row) => row.word && row.pattern);
  },

  /** Changes the rows. A doubt lasts until what it is about has changed. */
  edit(rows, changes = {}) {
    const subject = ({ row, tile, about }, among) => {
      const { word, pattern = "" } = among[row - 1] ?? {};
      return about !== "colours" ? word : tile ? pattern[tile - 1] : pattern;
    };
    const doubts = this.now.doubts.filter((d) => subject(d, this.rows) === subject(d, rows));
    const answer = rows.length === this.rows.length ? this.now.answer : "";
    this.slot.step({ rows, doubts, answer, ...changes });
  },

  /** Puts `next` on the board. What was in its place is one Undo away. */
  replace(next, slot = slots.daily) {
    slot.step(next);
    onBoard.set(slot.name);
  },
};

/** The player's own date, some days ago, as 2026-05-24. */
function localDate(daysAgo = 0) {
  const day = new Date();
  day.setDate(day.getDate() - daysAgo);
  return day.toLocaleDateString("sv");
}

const lastPlayed = store.part("lastPlayed", "");

/** On a new day the last game makes way. Undo brings it back. */
function startDay() {
  if (lastPlayed.now === localDate()) return;
  if (!isBlank(slots.daily.now)) slots.daily.clear();
  store.set({ lastPlayed: localDate(), onBoard: "daily", panel: "board" });
}
