// Draws a result of rate_game. It asks for nothing, so the review file needs no server.
"use strict";

/**
 * `view` says what the player has opened, and `change` changes that. `retry()` draws the lesson's
 * drill. Where there is a coach to ask, `drillOn(cause)` and `replay(row)` lead on from the review,
 * `saving` goes after the lesson and `extra` before the summary. `played` has the game's mode, puzzle and practice code.
 */
const drawRating = (() => {
  const SOUND = ["best", "good", "safe"];

  const rowsUsed = ({ rows, first_row }) => first_row + rows.length - 1;
  const won = ({ rows }) => rows.at(-1)?.pattern === SOLVED;
  const playedOut = (rating) => won(rating) || rowsUsed(rating) >= ROWS;
  const timely = (row) => row.verdict !== "unclear";
  const rated = (row) => timely(row) && row.verdict !== "stumped";

  /** The better word waits until the player has tried to find it, or asks for it. */
  const withheld = (rating, { view }) => Boolean(rating.retry) && !view.shown && !view.marks;

  function sorting({ word, groups }) {
    const group = (words) => upper(words.join(" "));
    return h("div.sorting", h("b", upper(word)), list("ul", groups.map(group)));
  }

  function lesson(rating, ways) {
    const { view, change, retry, drillOn } = ways;
    const cause = rating.lesson_cause;
    const row = rating.rows[rating.lesson_row - rating.first_row];
    const offer = () =>
      buttons(
        button("Find a better word", () => change({ trying: true }), "primary"),
        button("Just tell me", () => change({ shown: true })),
      );
    const explained = () => [
      view.marks && retry(),
      !view.marks && rating.lesson_why && h("p", recoloured(rating.lesson_why)),
      rating.lesson_groups.length > 0 && [
        h("small", "Words in one box give the same colours, so they are not told apart."),
        rating.lesson_groups.map(sorting),
      ],
      buttons(drillOn && cause && button("Drill this", () => drillOn(cause), "primary")),
    ];
    return h(
      "section.card.lesson",
      { tabindex: -1 },
      h("h3", rating.lesson_title),
      h("p", recoloured(rating.lesson)),
      row && !view.trying && h("div", smallRow(row)),
      withheld(rating, ways) ? (view.trying ? retry() : offer()) : explained(),
    );
  }

  function sum(rating) {
    const { par, guesses_lost, luck, score } = rating.shown;
    return h(
      "div.sum",
      figures([
        ["Par", number(par, 2)],
        ["Choices", signed(guesses_lost)],
        [luck < 0 ? "Bad luck" : "Good luck", signed(-luck)],
        [
          playedOut(rating) ? "Score" : "Heading for",
          number(score, Number.isInteger(score) ? 0 : 2),
        ],
      ]),
      note(
        "Par is what best play needs on average. Your choices and your luck make up the rest." +
          (playedOut(rating) && !won(rating) ? " A loss counts as 7." : "") +
          (rating.first_row > 1 ? ` All are counted from row ${rating.first_row}.` : ""),
      ),
    );
  }

  function crowd(rating) {
    const { average, distribution, percentile } = rating.crowd;
    const own = won(rating) ? rowsUsed(rating) - 1 : ROWS;
    const bar = (size, i) => ({
      label: [i < ROWS ? String(i + 1) : "Lost", i === own && h("b", " You")],
      size: size / Math.max(...distribution),
      value: percent(size),
      kind: i === own ? "" : "plain",
    });
    return card(
      "How others would do",
      h(
        "p",
        `People would take about ${number(average, 1)} guesses on this word.`,
        won(rating) && ` Your score is ahead of about ${number(percentile)}% of them.`,
      ),
      bars(distribution.map(bar)),
      note("An estimate, from a model of how people play. Half of those who tie count as behind."),
    );
  }

  function remarks(row) {
    const expected = number(row.expected_left, row.expected_left < 10 ? 1 : 0);
    const left =
      row.pattern === SOLVED
        ? "solved"
        : `${number(row.likely_after)}, where ${expected} was expected`;
    return [
      `${counted(row.likely_before, "word")} → ${left}.`,
      row.flags.includes("threw_away_win") &&
        ` It gave up a certain win, leaving ${percent(row.win_if_played)}.`,
      row.flags.includes("breaks_mode") &&
        ` It broke the rules: ${recoloured(row.ignored.join("; "))}.`,
    ];
  }

  function explanation(rating, row, at, ways) {
    // Any row's words could give the retry away.
    if (withheld(rating, ways) && (at === rating.lesson_row || ways.view.trying)) return;
    const why = at !== rating.lesson_row && row.why; // the lesson has told it
    const words = row.words_before.length ? row.words_before : row.examples;
    const which = words.length < row.likely_before ? "Some of the words" : "The words";
    const offered = ways.replay && at > 1 && timely(row) && !SOUND.includes(row.verdict);
    return h(
      "div.why",
      why && h("p", recoloured(why)),
      at > 1 && words.length > 1 && [h("small", `${which} left before it`), wordList(words)],
      buttons(offered && button("Play on from this row", () => ways.replay(at))),
    );
  }

  /**
   * A waterfall: each bar starts where the last ended, so the rows carry par to the score. The
   * running totals are rounded, and not the steps, so that the steps add up to the sum above them.
   */
  function waterfall(rating, ways) {
    const { shown: sum, rows, first_row, turning_point } = rating;
    const soFar = (count, field, whole) => {
      const total = rows.slice(0, count).reduce((sum, row) => sum + row[field], 0);
      const last = rows.findLastIndex((row) => Math.abs(row[field]) >= 0.005);
      return count > last && (last >= 0 || count === rows.length)
        ? whole
        : Math.round(total * 100) / 100;
    };
    const levels = Array.from({ length: 2 * rows.length + 1 }, (_, i) => {
      const lost = soFar(Math.ceil(i / 2), "guesses_lost", sum.guesses_lost);
      return sum.par + lost - soFar(Math.floor(i / 2), "luck", sum.luck);
    });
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
      const bar = h("i", { class: `${kind} ${to < from ? "down" : "up"}`, vars });
      return line(label, bar, signed(to - from));
    };
    const item = (row, i) =>
      h(
        "li",
        h(
          "div.move",
          h(
            "h3",
            h("span.ordinal", h("span.unseen", "Row "), String(first_row + i)),
            smallRow(row),
            h("span", row.label),
          ),
          h("small", remarks(row), turning_point === first_row + i && " The game turned here."),
        ),
        timely(row) &&
          h(
            "div.steps",
            step(rated(row) ? `Skill ${row.skill}` : "Choice", "skill", 2 * i),
            step(`Luck ${row.luck_percentile}`, "luck", 2 * i + 1),
          ),
        explanation(rating, row, first_row + i, ways),
      );
    const ticks = Array.from({ length: high - low + 1 }, (_, i) =>
      h("span", { vars: { from: at(low + i) } }, String(low + i)),
    );
    return h(
      "ol.waterfall",
      { vars: { spans: high - low } },
      h("li.axis", { "aria-hidden": "true" }, line("Guesses", ticks, "")),
      total("Par", sum.par),
      rows.map(item),
      total(playedOut(rating) ? "Score" : "So far", sum.score),
    );
  }

  function lines({ your_line, best_line }, { view, change }) {
    const all = [
      ["From your opener", "In safe, everyday words", rowsOfLine(your_line)],
      ["Quickest play", "From any opener, with any word", rowsOfLine(best_line)],
    ].filter(([, , rows]) => rows.length);
    const draw = ([title, about, rows]) =>
      card(title, h("small", about, !won({ rows }) && ". It runs out of rows"), smallRows(rows));
    const build = () => h("div.cards", all.map(draw));
    const open = (lines) => change({ lines });
    const title = "How good play would have gone";
    return all.length > 0 && fold(title, "It names the better words", view.lines, open, build);
  }

  /** Colours and ratings only: no word, and no count that would narrow one down. */
  function summary(rating, { mode, puzzle, practice, gaveUp }) {
    const { par, guesses_lost: choices, luck } = rating.shown;
    const score = won(rating) ? rowsUsed(rating) : (playedOut(rating) || gaveUp) && "X";
    const heading = [
      "Wordle",
      practice && `practice ${practice}`,
      puzzle && number(puzzle),
      score ? `${score}/6${mode === "normal" ? "" : "*"}` : "so far",
      (mode === "strict" || (mode === "hard" && !score)) && `(${mode} mode)`,
    ];
    const line = (row) => {
      const marks = [
        rated(row) && `skill ${row.skill}`,
        timely(row) && `luck ${row.luck_percentile}`,
      ];
      return `${squares(row.pattern)} ${marks.filter(Boolean).join(", ")}`.trim();
    };
    return [
      heading.filter(Boolean).join(" "),
      ...rating.rows.map(line),
      `Par ${number(par, 2)}. Choices cost ${number(choices, 2)}; luck ${luck < 0 ? "cost" : "saved"} ${number(Math.abs(luck), 2)}.`,
    ].join("\n");
  }

  return (rating, ways) => [
    h("h2.verdict", rating.summary),
    rating.lesson && lesson(rating, ways),
    rating.sum && sum(rating),
    h(
      "div.stack.detail",
      ways.saving,
      note(rating.past_answers),
      waterfall(rating, ways),
      note(
        "Bars to the right cost guesses; bars to the left saved them. Skill and luck are out of 99." +
          (rating.exact ? "" : " Some values are estimates."),
      ),
      rating.notes.map(note),
      rating.crowd && crowd(rating),
      lines(rating, ways),
      ways.extra,
      card(
        "Share it, without spoilers",
        h("pre", summary(rating, ways.played)),
        buttons(button("Copy summary", () => copy(summary(rating, ways.played)))),
      ),
    ),
  ];
})();
