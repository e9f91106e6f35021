// What if: one or two words side by side, by how they split the words left.
"use strict";

const whatIf = (() => {
  const MEASURES = [
    ["Groups", (guess) => number(guess.groups)],
    ["Largest group", (guess) => number(guess.largest)],
    ["Words left, on average", (guess) => number(guess.expected_left, 1)],
    ["Information, in bits", (guess) => number(guess.bits, 2)],
    [
      "Guesses to go, with this one",
      (guess) => roughly(number(guess.expected_more, 2), guess.exact),
    ],
    ["Guesses lost to best play", (guess) => roughly(number(guess.guesses_lost, 2), guess.exact)],
    ["Win chance", (guess) => percent(guess.win_chance)],
    ["Skill, out of 99", (guess) => number(guess.skill)],
  ];
  const drafts = ["", ""]; // kept as the game changes

  function table(guesses) {
    const really = ({ word, actual }) => [
      smallRow({ word, pattern: actual.pattern }),
      h("small", `${number(actual.likely_after)} left`),
    ];
    const measures = guesses[0].actual ? [...MEASURES, ["It would have got", really]] : MEASURES;
    return h(
      "table.compare",
      h(
        "thead",
        h(
          "tr",
          h("th", { scope: "col" }, "Measure"),
          guesses.map((guess) => h("th", { scope: "col" }, upper(guess.word))),
        ),
      ),
      h(
        "tbody",
        measures.map(([name, value]) =>
          h(
            "tr",
            h("th", { scope: "row" }, name),
            guesses.map((guess) => h("td", value(guess))),
          ),
        ),
      ),
    );
  }

  /** A column for each group, largest first. Both words are drawn to one scale. */
  function charts(guesses, splits) {
    const widest = Math.max(...guesses.map((guess) => guess.groups));
    const tallest = Math.max(...guesses.map((guess) => guess.largest));
    const chart = ({ word, sizes }, i) => {
      const label = `Groups by their number of words. ${Object.entries(sizes)
        .map(([size, count]) => `${count} of ${size}`)
        .join(", ")}.`;
      const column = ({ size }) =>
        h("i", { title: counted(size, "word"), vars: { size: size / tallest } });
      const { groups } = splits[i];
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

  async function compared(box, here, words, reveal) {
    const rated = await host.call("partition_stats", { ...here, guesses: words.join(" "), reveal });
    if (rated.gives_away) {
      const anyway = button("Rate it anyway", () =>
        fill(box, () => compared(box, here, words, true)),
      );
      return warning(
        "So few words are left that a rating would confirm your word or rule it out.",
        anyway,
      );
    }
    const splits = await Promise.all(
      rated.guesses.map(({ word }) => host.call("guess_groups", { ...here, guess: word, reveal })),
    );
    const refused = (text) =>
      rated.guesses.some((guess) => !guess.legal && text.includes(upper(guess.word)));
    return [
      rated.notes.filter(refused).map((text) => warning(text)),
      charts(rated.guesses, splits),
      table(rated.guesses),
      rated.guesses.some((guess) => !guess.exact) &&
        note("≈ marks an estimate: the search did not finish."),
    ];
  }

  function build() {
    const results = output();
    const tree = h("div");
    const chooser = rowChooser(compare);
    const inputs = drafts.map((value, i) =>
      textInput(
        {
          class: "word",
          value,
          maxlength: LENGTH,
          oninput: ({ target }) => (drafts[i] = target.value),
        },
        compare,
      ),
    );

    function offerTree(words) {
      const here = { game: game.text, row: chooser.row() };
      put(
        tree,
        spoiler("Step into the groups", "Spoiler: colours, words and a strategy's moves", () =>
          treeExplorer(here, words),
        ),
      );
      return here;
    }

    function compare() {
      const words = [...new Set(drafts.map((draft) => draft.trim().toLowerCase()).filter(Boolean))];
      const here = offerTree(words);
      fill(results, () =>
        words.length
          ? compared(results, here, words, false)
          : note("Type a word to rate, or two to compare."),
      );
    }

    offerTree([]);
    return [
      h(
        "div.fields",
        field("Word", inputs[0]),
        field("Against", inputs[1]),
        chooser.field,
        button("Compare", compare, "primary"),
      ),
      results,
      tree,
    ];
  }

  return {
    name: "What if",
    title: "What if",
    about: "Try a word before you play it, or two side by side.",
    build,
  };
})();
