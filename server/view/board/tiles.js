// The rows and the keyboard.
"use strict";

const tiles = (() => {
  const KEYS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
  const REPEATS = { "data-repeats": true };

  const classes = (flags) =>
    Object.keys(flags)
      .filter((name) => flags[name])
      .join(" ");

  function tile(at, slot) {
    const row = game.rows[at];
    const typed = at === typing.row() ? game.now.typed : undefined;
    const fresh = typed?.word[slot];
    const letter = upper(fresh ?? row?.word[slot] ?? "");
    const colour = row?.pattern[slot] ?? (game.practice ? undefined : typed?.pattern[slot]);
    const doubted = game.now.doubts.some(
      (doubt) => doubt.row === at + 1 && [0, slot + 1].includes(doubt.tile),
    );
    const told = [letter || "empty", colourNames()[colour], doubted && "in doubt"].filter(Boolean);
    const attributes = {
      ...REPEATS,
      class: classes({ tile: true, typed: fresh, next: slot === typed?.word.length, doubted }),
      disabled: Boolean(game.practice) || !(row || fresh),
      "data-colour": !row && colour === "B" ? "" : colour,
      "aria-label": `Row ${game.now.summarised + at + 1}, letter ${slot + 1}: ${told.join(", ")}`,
      onclick: () => typing.recolour(at, slot),
    };
    return h("button", attributes, (fresh || !typed) && letter); // a word being typed over is hidden
  }

  function row(at, faulty) {
    const name = `Retype row ${game.now.summarised + at + 1}`;
    const disabled = Boolean(game.practice) || !game.rows[at]?.word;
    const retype = () => {
      typing.retype(at);
      $("grid").focus({ preventScroll: true });
    };
    return h(
      "div",
      { class: classes({ row: true, faulty }) },
      button("✎", retype, "retype", { disabled, title: name, "aria-label": name }),
      Array.from({ length: LENGTH }, (_, slot) => tile(at, slot)),
    );
  }

  function rows() {
    const length = Math.max(game.rows.length, ROWS - game.now.summarised);
    const { status, problems } = peek(() => game.board()) ?? {};
    const faulty = status === "inconsistent" && problems[0]?.row;
    return Array.from({ length }, (_, at) => row(at, faulty === at + 1));
  }

  function letterKey(letter) {
    const { colour, unplaced, least, exact } = keyOf(letter);
    const facts = [
      upper(letter),
      { G: "placed", Y: "in the word, not placed", B: "not in the word" }[colour],
      colour === "G" && unplaced && "and elsewhere too",
      least > 0 && exact ? `exactly ${least}` : least > 1 && `at least ${least}`,
    ];
    const name = facts.filter(Boolean).join(", ");
    return button(upper(letter), () => typing.press(letter), "", {
      ...REPEATS,
      class: classes({ key: true, "also-elsewhere": colour === "G" && unplaced }),
      "data-colour": colour,
      "data-copies": least > 0 && exact ? `×${least}` : least > 1 && `${least}+`,
      "aria-label": name,
      title: name,
    });
  }

  function keyboard() {
    const wide = (key, label) =>
      button(label, () => typing.press(key), "key.wide", {
        ...(key !== "Enter" && REPEATS),
        "aria-label": key,
      });
    const [top, middle, bottom] = KEYS.map((keys) => [...keys].map(letterKey));
    const lines = [top, middle, [wide("Enter", "Enter"), bottom, wide("Backspace", "⌫")]];
    const further = letters().slice(ALPHABET.length);
    while (further.length) lines.push(further.splice(0, top.length).map(letterKey));
    return lines.map((keys) => h("div", keys));
  }

  const settleTiles = roving($("grid"), LENGTH + 1);
  const settleKeys = roving($("keyboard"), KEYS[1].length);
  return {
    draw() {
      patch($("grid"), rows());
      patch($("keyboard"), keyboard());
      settleTiles();
      settleKeys();
    },
  };
})();
