// Stepping into a guess's groups, and on down the decision tree of a strategy. All of it spoils.
"use strict";

/** The explorer for `start`, a `{game, row}`. It may begin with one of `words`. */
function treeExplorer(start, words) {
  const FILTERS = {
    likely: "Likely answers",
    fits: "Fits every clue",
    new_letters: "New letters",
    new_vowels: "A new vowel",
    no_new_vowels: "No new vowel",
  };
  const FIRST_GROUPS = 8;
  let path = []; // the groups stepped into, each with the word that made it

  const view = output();
  const go = (steps) => {
    path = steps;
    fill(view, () => level(steps));
  };
  const restart = () => go([]);
  const first = select(
    [...words.map((word) => [word, upper(word)]), ["", "The strategy's word"]],
    restart,
  );
  const strategy = select(
    Object.entries(STRATEGIES).map(([key, { name }]) => [key, name]),
    restart,
  );
  const boxes = Object.keys(FILTERS).map((value) =>
    h("input", { type: "checkbox", value, onchange: () => go(path) }),
  );
  const lettered = textInput({ placeholder: "contains=ee", onchange: () => go(path) }, () => {});
  const filters = () =>
    [...boxes.filter((box) => box.checked).map((box) => box.value), lettered.value].join(" ");

  function trail(steps) {
    const back = (label, depth) =>
      h(
        "li",
        button(label, () => go(steps.slice(0, depth)), "quiet"),
      );
    return h(
      "ol.trail",
      { "aria-label": "Path" },
      back("Start", 0),
      steps.map((step, i) => back(smallRow(step), i + 1)),
    );
  }

  function groupList(steps, word, groups) {
    const item = (group) => {
      const sample = upper(group.words.slice(0, 3).join(", ")) + (group.size > 3 ? "…" : "");
      const onclick = () => go([...steps, { ...group, word }]);
      return h(
        "li",
        h(
          "button.group",
          { onclick },
          smallRow({ word, pattern: group.pattern }),
          h("span.sample", sample),
          h("span.value", h("b", number(group.size)), h("small", percent(group.chance))),
        ),
      );
    };
    const list = h("ul.groups", groups.slice(0, FIRST_GROUPS).map(item));
    const more = button(`All ${groups.length} groups`, () => {
      list.append(...groups.slice(FIRST_GROUPS).map(item));
      list.children[FIRST_GROUPS].firstChild.focus();
      more.remove();
    });
    return [list, groups.length > FIRST_GROUPS && more];
  }

  async function nextMove(steps) {
    const here = steps.length ? { game: steps.at(-1).game } : start;
    const chosen = !steps.length && first.value;
    const move =
      !chosen &&
      (await host.call("best_move", { ...here, strategy: strategy.value, filters: filters() }));
    const word = chosen || move.word;
    const { groups } = await host.call("guess_groups", { ...here, guess: word, reveal: true });
    const who = chosen ? "You play " : `${STRATEGIES[strategy.value].name} picks `;
    return [
      h(
        "p",
        who,
        h("b.pick", upper(word)),
        `, which makes ${counted(groups.length, "group")}.`,
        move?.safer && ` ${upper(move.safer)} wins more often.`,
      ),
      move && move.notes.filter((text) => text.includes("filter")).map(note),
      groupList(steps, word, groups),
    ];
  }

  async function level(steps) {
    const step = steps.at(-1);
    if (!step) return nextMove(steps);
    const unlisted = step.size - step.words.length;
    return [
      trail(steps),
      step.status !== "won" && [
        wordList(step.words),
        unlisted > 0 && note(`And ${number(unlisted)} more.`),
      ],
      step.status === "playing"
        ? await nextMove(steps)
        : h("p", step.status === "won" ? "Solved." : "Out of rows."),
    ];
  }

  restart();
  return [
    h(
      "div.fields",
      words.length > 0 && field("Start with", first),
      field("Strategy", strategy),
      field("Letter filters", lettered),
    ),
    h(
      "div.checks",
      { role: "group", "aria-label": "Filters" },
      boxes.map((box) => h("label", box, FILTERS[box.value])),
    ),
    view,
  ];
}
