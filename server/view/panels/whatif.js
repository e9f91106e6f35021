// What if: one or two words side by side, by how they split the words left.
"use strict";

const whatIf = (() => {
  const graded = (value) => (guess) => (guess.cut_short ? "–" : value(guess));
  const plainLoss = (g) => g.lost_without_past_answers ?? g.guesses_lost;
  const informedLoss = ({ lost_with_past_answers: lost, exact }) =>
    typeof lost === "number" ? roughly(number(lost, 2), exact) : "–";
  const MEASURES = [
    ["Skill, out of 99", graded((guess) => number(guess.skill))],
    ["Guesses lost to best play", graded((g) => roughly(number(plainLoss(g), 2), g.exact))],
    ["With the past answers in mind", informedLoss],
    ["Guesses to go, with this one", graded((g) => roughly(number(g.expected_more, 2), g.exact))],
    ["Win chance, with the safest play after it", graded((g) => percent(g.best_win_chance))],
    ["Words left, on average", (guess) => number(guess.expected_left, 1)],
    ["Words left, at worst", (guess) => number(guess.largest)],
    ["Groups", (guess) => number(guess.groups)],
    ["Information, in bits", (guess) => number(guess.bits, 2)],
  ];
  const drafts = store.part("whatIf", { word: "", against: "" }); // kept as the game changes

  function measures(guesses) {
    const cells = ([name, value]) => [name, ...guesses.map(value)];
    const rows = MEASURES.filter(
      ([, value]) => value !== informedLoss || guesses.some((guess) => value(guess) !== "–"),
    );
    return table(["Measure", ...guesses.map(({ word }) => upper(word))], rows.map(cells));
  }

  /** In a finished game: the rows that would have followed each word, or that did. */
  function endings(here, guesses) {
    const result = (rows) =>
      rows.at(-1).pattern === SOLVED ? `solved in ${here.row - 1 + rows.length}` : "lost";
    const real = game.rows.slice(here.row - game.now.summarised - 1);
    const ending = ({ word }) => {
      const drawn = (rows, about) =>
        card(`${upper(word)}: ${result(rows)}`, h("small", about), smallRows(rows));
      if (word === real[0].word) return drawn(real, "As you played it");
      const asked = { ...here, guess: word, answer: game.answer };
      const rows = rowsOfLine(ask("play_on", asked, PATIENT).line);
      return rows.length
        ? drawn(rows, "With safe, everyday words after it")
        : note("Give the answer in the review to see how it would have ended.");
    };
    return [h("h3", "How it would have ended"), h("div.cards", guesses.map(ending))];
  }

  /** A column for each group, largest first. Both words are drawn to one scale. */
  function charts(here, guesses, reveal) {
    const widest = Math.max(...guesses.map((guess) => guess.groups));
    const tallest = Math.max(...guesses.map((guess) => guess.largest));
    const chart = ({ word, sizes }) => {
      const tally = Object.entries(sizes).map(([size, count]) => `${count} of ${size}`);
      const label = `Groups by their number of words. ${tally.join(", ")}.`;
      const column = ({ size }) =>
        h("i", { title: counted(size, "word"), vars: { size: size / tallest } });
      const { groups } = ask("guess_groups", { ...here, guess: word, reveal });
      return h(
        "figure.card",
        h("figcaption", h("b", upper(word)), h("small", counted(groups.length, "group"))),
        h(
          "div.columns",
          { role: "img", "aria-label": label, "data-dense": widest > 40, vars: { count: widest } },
          groups.map(column),
        ),
      );
    };
    return [
      h("div.cards", guesses.map(chart)),
      note("Each column is the words that would give the same colours. Many low columns are best."),
    ];
  }

  /** A word alone, in a row that was played, is held against the word that was played there. */
  function rated(here) {
    const words = [...new Set((game.asked.compared ?? []).map(wordIn).filter(Boolean))];
    const played = game.rows[here.row - game.now.summarised - 1]?.word;
    if (words.length === 1 && played && played !== words[0]) words.push(played);
    const asked = { ...here, guesses: words.join(" "), reveal: Boolean(game.asked.anyway) };
    const cutShort = ({ guesses }) => guesses.some((guess) => guess.cut_short);
    return words.length > 0 && ask("partition_stats", asked, { cutShort });
  }

  /** Only a word that could be played is graded. */
  function results(here, { guesses, refused, ruled_out, gives_away, better, notes }) {
    const ruledOut = ({ word, reasons }) =>
      note(`${upper(word)} cannot be the answer: ${reasons.slice(0, 2).join("; ")}.`);
    const remarks = [refused.map(({ why }) => warning(why)), ruled_out.map(ruledOut)];
    if (gives_away) {
      const why = "So few words are left that a rating would confirm your word or rule it out.";
      return [
        remarks,
        warning(
          why,
          button("Rate it anyway", () => game.ask({ anyway: true })),
        ),
      ];
    }
    const legal = guesses.filter((guess) => guess.legal);
    if (!legal.length) return remarks;
    return [
      legal.length > 1 && better && h("p.card.lesson", recoloured(better)),
      remarks,
      game.playedOut && awaited(() => endings(here, legal)),
      awaited(() => charts(here, legal, Boolean(game.asked.anyway))),
      measures(legal),
      notes.map(note),
      legal.some((guess) => !guess.exact) &&
        note("≈ marks a close estimate, and – a value that there was no time to work out."),
    ];
  }

  function draw() {
    const { row, field } = rowChooser("whatIfRow");
    const here = { game: game.text, row };
    const compare = () => game.ask({ compared: Object.values(drafts.now), anyway: false });
    const input = (label, name) =>
      wordField(label, drafts.now[name], (typed) => drafts.change({ [name]: typed }), compare);
    let legal = [];
    const compared = awaited(() => {
      const rating = rated(here);
      if (!rating) return note("Type a word to rate, or two to compare.");
      legal = rating.guesses.filter((guess) => guess.legal).map(({ word }) => word);
      return results(here, rating);
    });
    return [
      field,
      h(
        "div.fields",
        input("Word", "word"),
        input("Against", "against"),
        button("Compare", compare, "primary"),
      ),
      compared,
      spoiler("Step into the groups", "Spoiler: colours, words and a strategy's moves", () =>
        treeExplorer(here, legal),
      ),
    ];
  }

  return {
    title: "What if",
    about: "Try a word before you play it, or see which of two is better.",
    ofGame: true,
    hasFields: true,
    draw,
  };
})();
