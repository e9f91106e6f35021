// Review: par, each row's skill and luck, and the score that they add up to.
"use strict";

const review = (() => {
  const VERDICTS = {
    best: "As good as any",
    good: "Good",
    safe: "The safe choice",
    risky: "Quick, but risky",
    inaccurate: "A little loose",
    mistake: "Costly",
    blunder: "Very costly",
    unclear: "Too close to call",
  };
  const SQUARES = { G: "🟩", Y: "🟨", B: "⬛" };
  const CONTRAST_SQUARES = { G: "🟧", Y: "🟦", B: "⬛" };

  /** A practice game that was given up is over, but has no final score. */
  const playedOut = () => game.board.status === "won" || game.board.rows_left === 0;

  function remarks(row) {
    const left =
      row.pattern === "GGGGG"
        ? "solved"
        : `${number(row.likely_after)} (expected ${number(row.expected_left, 1)})`;
    return [
      `${counted(row.likely_before, "word")} → ${left}.`,
      row.flags.includes("threw_away_win") &&
        `Gave up a certain win, leaving ${percent(row.win_if_played)}.`,
      row.ignored.length > 0 &&
        `${row.flags.includes("breaks_mode") ? "Broke the rules" : "Could not win"}: ${row.ignored.join("; ")}.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** A waterfall: each bar starts where the last ended, so the rows carry par to the score. */
  function waterfall({ par, score, rows }) {
    const levels = [par];
    for (const row of rows)
      levels.push(levels.at(-1) + row.guesses_lost, levels.at(-1) + row.guesses_lost - row.luck);
    const low = Math.floor(Math.min(...levels) - 0.05);
    const high = Math.ceil(Math.max(...levels) + 0.05);
    const at = (level) => (level - low) / (high - low);
    const line = (label, mark, value) =>
      h("div.step", h("span", label), h("span.track", mark), h("span.value", value));
    const total = (label, level) =>
      h("li.total", line(label, h("i.mark", { vars: { from: at(level) } }), number(level, 2)));
    const step = (label, kind, i) => {
      const [from, to] = levels.slice(i, i + 2);
      const vars = { from: at(Math.min(from, to)), size: Math.abs(at(to) - at(from)) };
      return line(
        label,
        h("i", { class: `${kind} ${to < from ? "down" : "up"}`, vars }),
        signed(to - from),
      );
    };
    const item = (row, i) =>
      h(
        "li",
        h(
          "div.move",
          h("div", smallRow(row), h("b", VERDICTS[row.verdict])),
          h("small", remarks(row)),
        ),
        h(
          "div",
          step(`Skill ${row.skill}`, "skill", 2 * i),
          step(`Luck ${row.luck_percentile}`, "luck", 2 * i + 1),
        ),
      );
    const ticks = Array.from({ length: high - low + 1 }, (_, i) =>
      h("span", { vars: { from: at(low + i) } }, String(low + i)),
    );
    return h(
      "ol.waterfall",
      { vars: { spans: high - low } },
      h("li.axis", { "aria-hidden": "true" }, line("Guesses", ticks, "")),
      total("Par", par),
      rows.map(item),
      total(playedOut() ? "Score" : "So far", score),
    );
  }

  function sum({ par, guesses_lost, luck, score }) {
    const term = (name, value) => h("div", h("dt", name), h("dd", h("b", value)));
    return h(
      "dl.sum",
      term("Par", number(par, 2)),
      term("Choices", signed(guesses_lost)),
      term(luck < 0 ? "Bad luck" : "Good luck", signed(-luck)),
      term(playedOut() ? "Score" : "Heading for", number(score, Number.isInteger(score) ? 0 : 2)),
    );
  }

  /** Colours and ratings only: no word, and no count that would narrow one down. */
  function summary({ rows, par, guesses_lost, luck, first_row }) {
    const squares =
      document.documentElement.dataset.contrast === "true" ? CONTRAST_SQUARES : SQUARES;
    const result =
      { won: `${first_row + rows.length - 1}/6`, lost: "X/6" }[game.board.status] ?? "so far";
    const puzzle = game.setting("puzzle");
    return [
      [
        "Wordle",
        game.practice && `practice ${game.practice}`,
        puzzle && number(Number(puzzle)),
        result,
      ]
        .filter(Boolean)
        .join(" "),
      ...rows.map(
        (row) =>
          `${[...row.pattern].map((colour) => squares[colour]).join("")} skill ${row.skill}, luck ${row.luck_percentile}`,
      ),
      `Par ${number(par, 2)}. Choices cost ${number(guesses_lost, 2)}; luck ${luck < 0 ? "cost" : "saved"} ${number(Math.abs(luck), 2)}.`,
    ].join("\n");
  }

  function bestWords({ rows, first_row, best_line }) {
    const item = (row, i) =>
      h(
        "tr",
        h("th", { scope: "row" }, String(first_row + i)),
        h("td", upper(row.word)),
        h("td", upper(row.verdict === "best" ? row.word : (row.best ?? "–"))),
      );
    const line = best_line.map((row) =>
      smallRow({ word: row.split(":")[0], pattern: row.split(":")[1] }),
    );
    return [
      h(
        "table.compare",
        h(
          "thead",
          h(
            "tr",
            ["Row", "Played", "Best"].map((name) => h("th", { scope: "col" }, name)),
          ),
        ),
        h("tbody", rows.map(item)),
      ),
      line.length > 0 && [h("h3", "How best play would have gone"), h("div.line", line)],
    ];
  }

  async function reviewed() {
    const asked = { game: game.text };
    const rating = await host.call("rate_game", asked);
    const revealed = async () =>
      rating.rows[0].best ? rating : host.call("rate_game", { ...asked, reveal: true });
    return [
      sum(rating),
      waterfall(rating),
      note(
        `Bars to the right cost guesses; bars to the left saved them. Skill and luck are out of 99.${rating.exact ? "" : " Some values are estimates."}`,
      ),
      rating.turning_point &&
        note(`The game turned on row ${rating.turning_point}. A loss counts as 7.`),
      rating.notes.filter((text) => text.includes("rated in")).map(note),
      spoiler("Best words", "Spoiler: what best play would have chosen", async () =>
        bestWords(await revealed()),
      ),
      h(
        "section.card.share",
        h("h3", "Share it, without spoilers"),
        h("pre", summary(rating)),
        button("Copy summary", () => copy(summary(rating))),
      ),
    ];
  }

  function build() {
    if (!game.rows.length)
      return note("Put a row or more on the board, and its review appears here.");
    // The review of a lost game comes with best words, and one of them may be the answer.
    const unseen = game.board.status === "lost" && !game.board.answer;
    return unseen
      ? spoiler("Review this game", "Spoiler: it may name the answer", reviewed)
      : output(reviewed);
  }

  return {
    name: "Review",
    title: "Review",
    about: "Par is what best play needs on average. Your choices and your luck make up the rest.",
    build,
  };
})();
