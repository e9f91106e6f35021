// Getting a game onto the board: from an address, from Claude, or from a share, a link or a
// picture that is pasted, dropped or chosen.
"use strict";

const dataUrl = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(refusal("That file could not be opened."));
    reader.readAsDataURL(blob);
  });

const reading = (() => {
  const MOST_BYTES = 2_500_000; // in base64, this still fits a 4 MiB request
  const LONGEST_SIDE = 2000; // pixels, for a picture that has to be shrunk
  const NO_GAME = "No game was found in that. Paste a share, with its squares, or type your rows.";
  const pasting = store.part("pasting", { open: false, text: "" });
  const opening = store.part("opening", null); // an address that the coach has still to read

  /** What the game's string will not raise again has to be kept with the game. */
  function doubtsOf(read, text) {
    const notes = read.notes.map((message) => ({ row: 0, message }));
    const doubts = [
      ...(read.doubts ?? []),
      ...read.problems.filter(({ doubt }) => doubt),
      ...notes,
    ];
    return doubts.map((doubt) => ({ tile: 0, ...doubt, of: text }));
  }

  /** A share takes its words from the board, if they have its colours, or none yet. */
  function withWords(rows, { rows: typed }) {
    const fits = ({ word }, i) => [word, ""].includes(rows[i]?.word);
    const same = typed.every(({ pattern }, i) => pattern === rows[i]?.pattern);
    const bare =
      typed.length === rows.length && typed.every(({ pattern }) => !/[GY]/.test(pattern));
    if (!typed.every(fits) || !(same || bare)) return rows;
    return rows.map((row, i) => ({ ...row, word: row.word || typed[i]?.word || "" }));
  }

  /** Only the practice tool knows a code's mode, and the word of a game that has ended. */
  const forPractice = ({ practice, status }) => practice && status !== "inconsistent";

  /** Shows what was `read`. A share states its own mode; anything else takes the board's. */
  function take(read, statesMode) {
    const [next, before] = [gameOf(read), slots.daily.now];
    next.typed = typing.grayRow(read.pending);
    if (isBlank(next)) {
      if (!next.typed.word || typing.row() < 0) throw refusal(NO_GAME);
      return game.slot.amend({ typed: next.typed });
    }
    next.mode ??= statesMode ? null : before.mode;
    if (next.pool === NEW_GAME.pool) next.pool = before.pool;
    next.rows = withWords(next.rows, before);
    game.replace({ ...next, doubts: doubtsOf(read, textOf(next)) });
    shownPanel.set(panels.withBoard());
  }

  async function fromText(call, pasted) {
    const link = pasted.match(/#(game=\S*)/)?.[1];
    const text = link ? new URLSearchParams(link).get("game") : pasted;
    const read = await call("import_game", { text: practice.invitedTo(text) ?? text });
    if (forPractice(read)) await practice.begin(call, { game: read.game });
    else take(read, Boolean(link) || read.shared);
    pasting.set({ open: false, text: "" });
  }

  async function shrunk(file) {
    const picture = file.size > MOST_BYTES && (await createImageBitmap(file).catch(() => null));
    if (!picture) return file; // small, or in a format that only the server can open
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
    return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
  }

  async function fromPicture(call, file) {
    const read = await call("read_picture", { data: await shrunk(file).then(dataUrl) });
    take(read, false);
    pasting.change({ open: false });
  }

  function read(file, text) {
    if (file) attempt("board", (call) => fromPicture(call, file), "Reading the picture…");
    else if (text.trim()) attempt("board", (call) => fromText(call, text), "Reading it…");
  }

  /** A game that is already here goes on from where it is. What it leaves unsaid is as chosen. */
  function place(board) {
    const [read, now] = [gameOf(board), slots.daily.now];
    const usual = isBlank(read) ? now : settings.chosen.now;
    const next = {
      ...(isBlank(read) ? now : read),
      mode: read.mode ?? (read.puzzle === null ? usual.mode : null), // a share would have its star
      pool: read.pool === NEW_GAME.pool ? usual.pool : read.pool,
      ...(board.pending && { typed: typing.grayRow(board.pending) }),
    };
    const same = textOf(now) === textOf(next) && [now.answer, ""].includes(next.answer);
    if (same && !board.pending) onBoard.set("daily");
    else game.replace({ ...next, doubts: doubtsOf(board, textOf(next)) });
  }

  /** How an address stands that waits to be read. It takes the place of any other message. */
  function arrival() {
    const view = opening.now;
    function arrive() {
      const { game: text, ...settings } = view;
      const read = ask("import_game", { text, ...settings });
      const started = forPractice(read) && ask("practice", { game: read.game });
      queueMicrotask(() => {
        if (opening.now !== view) return;
        opening.set(null);
        if (read.practice) practice.join(started || read);
        else place(read);
        if (read.practice && shownPanel.now === "practice") shownPanel.set("board");
      });
      return h("p");
    }
    const waiting = (question, state) => [
      state(question, "Opening the game…"),
      (question.error || question.slow) &&
        buttons(button("Go on without it", () => opening.set(null))),
    ];
    return view && awaited(arrive, waiting);
  }

  /** Shows what an address, or Claude, asks for. With no game in it, the one that was kept. */
  function open({ game: text = "", panel, mode = "auto", pool = "auto", answer = "" }) {
    const given = text || mode !== "auto" || pool !== "auto";
    store.set({
      opening: given ? { game: text, mode, pool, answer } : null,
      panel: panel ?? (given ? "board" : shownPanel.now),
    });
  }

  function togglePasting() {
    pasting.change({ open: !pasting.now.open });
    queueMicrotask(() => $("pasted")?.select());
  }

  /** The field takes the keyboard's place. */
  function draw() {
    const open = pasting.now.open && !game.practice;
    const field = h("textarea", {
      id: "pasted",
      "aria-label": "A share, a link or your rows",
      placeholder: "Paste a share here. Add its words if you like.",
      spellcheck: "false",
      value: pasting.now.text,
      oninput: ({ target }) => pasting.change({ text: target.value }),
    });
    const readIt = button("Read it", () => read(null, pasting.now.text), "primary");
    patch($("pasting"), open && [field, readIt, button("Cancel", togglePasting)]);
    $("pasting").hidden = !open;
    $("keyboard").hidden = open;
  }

  function receive(event, data) {
    const [file] = data.files;
    const forBoard = typing.reaches(event.target) || (file && event.target === $("pasted"));
    if (forBoard) read(file, data.getData("text"));
    if (forBoard || (file && event.type === "drop")) event.preventDefault(); // or it would open
  }

  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
  $("picture-file").onchange = ({ target }) => {
    read(target.files[0], "");
    target.value = ""; // so that the same file can be chosen again
  };

  return { draw, open, arrival, togglePasting, opening: () => opening.now };
})();
