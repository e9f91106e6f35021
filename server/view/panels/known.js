// What is known: the clues place by place, and behind a click, what they leave.
"use strict";

const known = (() => {
  const PAGE = 60;

  function place(possible, slot) {
    const green = greensSoFar()[slot];
    const colour = (letter) => (green === letter ? "G" : keyOf(letter).unplaced ? "Y" : "");
    const cell = (letter) =>
      possible.includes(letter)
        ? h("span", { "data-colour": colour(letter) }, upper(letter))
        : h("span.out");
    const label = `Letter ${slot + 1} can be: ${upper([...possible].join(" ")) || "nothing"}`;
    return [
      h("b", { "aria-hidden": "true" }, String(slot + 1)),
      h("div", { role: "img", "aria-label": label }, letters().map(cell)),
    ];
  }

  function facts({ least, most, grays }) {
    const copies = (letter) =>
      letter in most
        ? ` (exactly ${most[letter]})`
        : least[letter] > 1
          ? ` (${least[letter]} or more)`
          : "";
    const fact = (name, letters) =>
      h("div", h("dt", name), h("dd", letters.join(", ") || "None yet"));
    const present = Object.keys(least).map((letter) => upper(letter) + copies(letter));
    return h("dl.facts", fact("In the word", present), fact("Not in it", [...upper(grays)]));
  }

  /** One page of what `tool` lists, drawn by `draw`, with the way to the others. */
  function paged(tool, draw) {
    const offset = game.asked[tool] ?? 0;
    const page = ask(tool, { game: game.text, offset, limit: PAGE });
    const { total } = page;
    const turn = (label, to) =>
      button(label, () => game.ask({ [tool]: to }), "", { disabled: to < 0 || to >= total });
    const last = Math.min(total, offset + PAGE);
    const range = h("span", `${number(offset + 1)}–${number(last)} of ${number(total)}`);
    return [
      draw(page),
      total > PAGE &&
        h("div.pager", turn("Back", offset - PAGE), range, turn("Next", offset + PAGE)),
    ];
  }

  const strings = () =>
    paged("letter_strings", ({ total, strings, notes }) => [
      note(`${counted(total, "string")}, words or not.`),
      wordList(strings),
      notes.map(note),
    ]);

  function frequencies() {
    const { word_count, letters } = ask("letter_frequencies", { game: game.text });
    const cell = (count) =>
      h("td", { vars: { heat: count / word_count } }, count ? number(count) : "");
    const head = (name) => h("th", { scope: "col" }, String(name));
    const row = ({ letter, words, places }) =>
      h("tr", h("th", { scope: "row" }, upper(letter)), cell(words), places.map(cell));
    return h(
      "table.heat",
      h(
        "caption",
        `How many of the ${counted(word_count, "word")} left have each letter, and where.`,
      ),
      h("thead", h("tr", ["Letter", "Words", 1, 2, 3, 4, 5].map(head))),
      h("tbody", letters.map(row)),
    );
  }

  const words = () =>
    paged("find_words", ({ words, unlikely }) => {
      const kind = (title, list) => list.length > 0 && [h("h3", title), wordList(list)];
      const likely = words.filter((word) => !unlikely.includes(word));
      return [kind("Likely answers", likely), kind("Accepted, but unlikely", unlikely)];
    });

  /** It needs no sound board, since it is how a player finds the tile that is wrong. */
  function draw() {
    const { known } = game.board();
    return [
      list("ol.places", known.possible.map(place)),
      facts(known),
      game.sound() && [
        spoiler(
          "Letter strings",
          "Spoiler: all that the clues allow, which may be the answer alone",
          strings,
        ),
        spoiler("Letter frequencies", "Spoiler: gives away letters", frequencies),
        spoiler("Words left", "Spoiler: the answer is among them", words),
      ],
    ];
  }

  return { title: "What is known", about: "The letters that each place can still hold.", draw };
})();
