// The rows, the keyboard and how the game stands.
"use strict";

const board = (() => {
  const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
  const KEYS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
  const SETTLING = 150; // ms without an edit before the words left are counted

  // Typing

  /** The row that typing goes to: the first of a pasted share that has no word, or the next. */
  function typingRow() {
    const wordless = game.rows.findIndex((row) => !row.word);
    if (wordless >= 0) return wordless;
    return game.over || game.rows.length >= ROWS - game.summarised ? -1 : game.rows.length;
  }

  /** A letter starts in the colour that its key shows, to save the player taps. */
  function startingColour(letter) {
    const { greens, yellows } = game.board.known;
    if (greens[game.typed.length] === letter) return "G";
    const repeated = game.typed.some((tile) => tile.letter === letter && tile.colour === "Y");
    return !repeated && yellows.some((entry) => entry[0] === letter) ? "Y" : "B";
  }

  function type(letter) {
    if (typingRow() < 0 || game.typed.length === LENGTH) return;
    game.typed.push({ letter, colour: startingColour(letter) });
  }

  function erase() {
    if (game.typed.pop() || game.practice || !game.rows.length) return;
    const at = game.rows.findLastIndex((row) => row.word);
    if (at < 0) return;
    const { word, pattern } = game.rows[at];
    game.typed = [...word].slice(0, -1).map((letter, i) => ({ letter, colour: pattern[i] ?? "B" }));
    const last = at === game.rows.length - 1;
    return game.edit(last ? game.rows.slice(0, at) : game.rows.with(at, { word: "", pattern }));
  }

  function submit() {
    const at = typingRow();
    if (at < 0 || !game.typed.length) return;
    if (game.typed.length < LENGTH) return void (game.error = "A word has five letters.");
    const word = game.typed.map((tile) => tile.letter).join("");
    if (game.practice) return game.guess(word);
    const pattern = game.rows[at]?.pattern || game.typed.map((tile) => tile.colour).join("");
    game.typed = [];
    return game.edit(game.rows.toSpliced(at, 1, { word, pattern }));
  }

  let keystrokes = Promise.resolve();

  /** Keys wait their turn, so that none is lost while a row is being checked. */
  function press(key) {
    keystrokes = keystrokes
      .then(async () => {
        if (!game.board) return;
        game.error = "";
        await (key === "Enter" ? submit() : key === "Backspace" ? erase() : type(key));
        game.changed();
      })
      .catch(reportError);
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !$("grid").offsetParent) return;
    if (target.closest("input:not([type=checkbox]), textarea, select")) return;
    const onControl = target.closest("button, summary, input");
    if (
      key === "Enter" &&
      onControl &&
      !(game.typed.length === LENGTH && target.closest("#grid, #keyboard"))
    )
      return;
    if (!/^(\p{L}|Enter|Backspace)$/u.test(key)) return;
    event.preventDefault();
    $("grid").focus({ preventScroll: true }); // or Enter would press the button last clicked
    press(key.length === 1 ? key.toLowerCase() : key);
  }

  function recolour(at, slot) {
    const row = game.rows[at];
    if (!row) {
      game.typed[slot].colour = NEXT_COLOUR[game.typed[slot].colour];
      return game.changed();
    }
    const colours = [...(row.pattern || "B".repeat(LENGTH))];
    const pattern = colours.with(slot, NEXT_COLOUR[colours[slot]]).join("");
    game.edit(game.rows.with(at, { ...row, pattern }));
  }

  // Drawing. Tiles and keys are changed in place, so that they keep the focus.

  const newRow = (at) =>
    h(
      "div.row",
      Array.from({ length: LENGTH }, (_, slot) =>
        h("button.tile", { onclick: () => recolour(at, slot) }),
      ),
    );

  function drawTile(tile, at, slot) {
    const row = game.rows[at];
    const typing = at === typingRow();
    const typed = typing ? game.typed[slot] : undefined;
    const letter = upper(typed?.letter ?? row?.word[slot] ?? "");
    const colour = row?.pattern[slot] ?? (game.practice ? undefined : typed?.colour);
    const doubted = game.board?.doubts?.some(
      (doubt) => doubt.row === at + 1 && [0, slot + 1].includes(doubt.tile),
    );
    const told = [letter || "empty", COLOURS[colour], doubted && "in doubt"]
      .filter(Boolean)
      .join(", ");
    tile.textContent = letter;
    tile.disabled = Boolean(game.practice) || !(row || typed);
    tile.dataset.colour = !row && colour === "B" ? "" : (colour ?? "");
    tile.classList.toggle("typed", Boolean(typed));
    tile.classList.toggle("next", typing && slot === game.typed.length);
    tile.classList.toggle("doubted", Boolean(doubted));
    tile.setAttribute("aria-label", `Row ${game.summarised + at + 1}, letter ${slot + 1}: ${told}`);
  }

  function drawRows() {
    const grid = $("grid");
    const count = Math.max(game.rows.length, ROWS - game.summarised);
    while (grid.children.length < count) grid.append(newRow(grid.children.length));
    while (grid.children.length > count) grid.lastChild.remove();
    [...grid.children].forEach((row, at) => {
      const faulty =
        game.board?.status === "inconsistent" && game.board.problems.some((p) => p.row === at + 1);
      row.classList.toggle("faulty", faulty);
      [...row.children].forEach((tile, slot) => drawTile(tile, at, slot));
    });
    settleTiles();
  }

  function drawKey(key, letter, { greens, yellows, grays, least, most }) {
    const placed = greens.includes(letter);
    const unplaced = yellows.some((entry) => entry[0] === letter);
    const copies =
      letter in most ? `×${most[letter]}` : least[letter] > 1 ? `${least[letter]}+` : "";
    const facts = [
      upper(letter),
      placed && "placed",
      unplaced && (placed ? "and elsewhere too" : "in the word, not placed"),
      grays.includes(letter) && "not in the word",
      copies && (letter in most ? `exactly ${most[letter]}` : `at least ${least[letter]}`),
    ];
    key.dataset.colour = placed ? "G" : unplaced ? "Y" : grays.includes(letter) ? "B" : "";
    key.dataset.copies = copies;
    key.classList.toggle("also-elsewhere", placed && unplaced);
    key.title = key.ariaLabel = facts.filter(Boolean).join(", ");
  }

  function addKeys() {
    const keyed = [...$("keyboard").querySelectorAll("[data-letter]")].map(
      (key) => key.dataset.letter,
    );
    const missing = game.letters.filter((letter) => !keyed.includes(letter));
    while (missing.length)
      $("keyboard").append(h("div", missing.splice(0, KEYS[0].length).map(letterKey)));
    settleKeys();
  }

  function prompt() {
    const { status, answer } = game.board;
    if (game.rows.some((row) => !row.word))
      return `Type the word for row ${typingRow() + 1}, then Enter.`;
    if (status === "inconsistent") return "Tap a tile to change its colour.";
    if (status === "won") return "The review shows your skill and your luck.";
    if (status === "lost") return answer ? `The word was ${upper(answer)}.` : "Out of rows.";
    if (!game.practice) return "Type a word, tap tiles to colour it, then Enter.";
    const last = game.rows.at(-1);
    return [
      "Practice: type a guess, then Enter.",
      last && h("span.unseen", smallRow(last).ariaLabel),
    ];
  }

  /** A repair is shown as the rows that it changes, or failing that as its game string. */
  function repairButton(repair) {
    const before = game.text.split(" ");
    const changed = repair
      .split(" ")
      .filter((part) => part.includes(":") && !before.includes(part));
    const rows = changed.map((part) =>
      smallRow({ word: part.split(":")[0], pattern: part.split(":")[1] }),
    );
    return button(
      ["Use ", rows.length ? h("span.line", rows) : h("code", repair || "a new game")],
      () => game.load(repair),
      "repair",
    );
  }

  function problems() {
    const { problems = [], doubts = [], notes = [] } = game.board ?? {};
    const summary = game.settings.filter((part) => /^(greens|yellows|grays)=/.test(part)).join(" ");
    const askedByPrompt = (problem) => game.board.rows[problem.row - 1]?.word === "";
    return [
      game.error && warning(game.error),
      doubts.map((doubt) => warning(doubt.message)),
      problems
        .filter((p) => !askedByPrompt(p))
        .map((p) => warning(p.message, p.repairs.map(repairButton))),
      notes.map(note),
      summary && note(`Earlier rows are summed up as \`${summary}\`.`),
    ];
  }

  /** A live region is read out whenever it is rewritten, so it is left alone unless it differs. */
  function announce(node, content) {
    const fresh = put(node.cloneNode(), content);
    if (!fresh.isEqualNode(node)) put(node, [...fresh.childNodes]);
  }

  function drawStanding(left) {
    const playing = left && !game.over;
    const figure = (name, value, detail) =>
      h("div", h("dt", name), h("dd", h("b", value || "–"), h("small", detail)));
    const safer = playing && left.best_win_chance > left.win_chance;
    const won = game.sound && game.board.status === "won";
    put(
      $("standing"),
      won
        ? figure("Result", `Solved in ${game.summarised + game.rows.length}`, `of ${ROWS} rows`)
        : [
            figure(
              "Words left",
              left && number(left.widened ? left.accepted_count : left.likely_count),
              left && (left.widened ? "none is likely" : `${number(left.accepted_count)} accepted`),
            ),
            figure(
              "Win chance",
              playing &&
                left.win_chance !== null &&
                roughly(percent(left.win_chance), left.exact || left.win_chance === 1),
              safer
                ? `${percent(left.best_win_chance)} if safest`
                : playing && (left.win_chance === null ? "rows unknown" : "with best play"),
            ),
            figure(
              "Guesses to go",
              playing && roughly(number(left.expected_more, 2), left.exact),
              playing && "on average",
            ),
          ],
    ).removeAttribute("aria-busy");
  }

  let countedFor = null;

  function recount() {
    if (game.board === countedFor) return;
    const asked = (countedFor = game.board);
    if (!game.sound || asked.status === "won") return drawStanding(null);
    $("standing").setAttribute("aria-busy", "true");
    setTimeout(async () => {
      if (asked !== game.board) return;
      const left = await host
        .call("count_remaining", { game: asked.game })
        .catch((error) => toast(error.message));
      if (asked === game.board) drawStanding(left);
    }, SETTLING);
  }

  function draw() {
    drawRows();
    announce($("problems"), problems());
    if (!game.board) return;
    addKeys();
    for (const key of $("keyboard").querySelectorAll("[data-letter]"))
      drawKey(key, key.dataset.letter, game.board.known);
    announce($("prompt"), prompt());
    recount();
  }

  const letterKey = (letter) =>
    h("button.key", { "data-letter": letter, onclick: () => press(letter) }, upper(letter));
  const wideKey = (key, label) =>
    h("button.key.wide", { "aria-label": key, onclick: () => press(key) }, label);
  const [top, middle, bottom] = KEYS.map((keys) => [...keys].map(letterKey));
  put(
    $("keyboard"),
    h("div", top),
    h("div", middle),
    h("div", wideKey("Enter", "Enter"), bottom, wideKey("Backspace", "⌫")),
  );

  const arrows = (across) => ({
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -across,
    ArrowDown: across,
  });
  const settleTiles = roving($("grid"), arrows(LENGTH));
  const settleKeys = roving($("keyboard"), arrows(KEYS[1].length));
  document.addEventListener("keydown", onKey);
  game.listeners.push(draw);
  drawStanding(null);
  draw();

  return { name: "Board" };
})();
