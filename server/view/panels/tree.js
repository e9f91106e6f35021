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
  const LETTERS = {
    contains: "Has them",
    without: "Avoids them",
    keys: "Only them",
    tiles: "Each at most once",
  };
  const FIRST_GROUPS = 8;
  const FIRST = {
    first: words[0] ?? "",
    strategy: "optimal",
    path: [], // the rows that lead to the group in view
    all: false, // whether every group is listed
    limiting: false,
    ticked: {},
    letters: "",
    use: "contains",
  };
  const name = `tree ${start.row} ${words}`;
  const state = game.asked[name] ?? FIRST;
  const change = (changes) => game.ask({ [name]: { ...state, ...changes } });
  const go = (path) => change({ path, all: false });

  const groupsOf = (here, guess) => ask("guess_groups", { ...here, guess, reveal: true }).groups;

  function filters() {
    const typed = lettersIn(state.letters);
    const ticked = Object.keys(FILTERS).filter((filter) => state.ticked[filter]);
    return [...ticked, typed && `${state.use}=${typed}`].join(" ");
  }

  function limits() {
    const tick = ([filter, label]) =>
      toggle(label, "", Boolean(state.ticked[filter]), (on) =>
        change({ ticked: { ...state.ticked, [filter]: on } }),
      );
    const type = (letters) => change({ letters });
    return [
      h("div.checks", Object.entries(FILTERS).map(tick)),
      h(
        "div.fields",
        textField("Letters", state.letters, type, () => {}, { class: "word" }),
      ),
      choice("The word", Object.entries(LETTERS), state.use, (use) => change({ use })),
    ];
  }

  function crumbs() {
    const back = (label, depth) => button(label, () => go(state.path.slice(0, depth)), "quiet");
    return list("ol.trail", [
      back("Start", 0),
      ...state.path.map((row, i) => back(smallRow(row), i + 1)),
    ]);
  }

  function groupList(word, groups) {
    const item = ({ pattern, words, size, chance }) => {
      const sample = upper(words.slice(0, 2).join(", ")) + (size > 2 ? "…" : "");
      const label = [
        smallRow({ word, pattern }),
        h("span.sample", sample),
        h("span.value", h("b", number(size)), h("small", percent(chance))),
      ];
      return button(label, () => go([...state.path, { word, pattern }]), "group");
    };
    const shown = state.all ? groups : groups.slice(0, FIRST_GROUPS);
    return [
      list("ul.groups", shown.map(item)),
      shown.length < groups.length &&
        button(`All ${groups.length} groups`, () => change({ all: true })),
    ];
  }

  function nextMove(here) {
    const chosen = !state.path.length && state.first;
    const asked = { ...here, strategy: state.strategy, filters: filters() };
    const move = chosen ? { word: chosen, notes: [] } : ask("best_move", asked, PATIENT);
    const groups = groupsOf(here, move.word);
    return [
      h(
        "p",
        chosen ? "You play " : `${STRATEGIES[state.strategy].name} picks `,
        h("b.pick", upper(move.word)),
        `, which makes ${counted(groups.length, "group")}.`,
        move.safer && ` ${upper(move.safer)} wins more often.`,
      ),
      move.notes.map(note),
      groupList(move.word, groups),
    ];
  }

  function level() {
    let group = null;
    for (const { word, pattern } of state.path)
      group = groupsOf(group ? { game: group.game } : start, word).find(
        (g) => g.pattern === pattern,
      );
    if (!group) return nextMove(start);
    const unlisted = group.size - group.words.length;
    return [
      crumbs(),
      group.status !== "won" && [
        h("h3", `${counted(group.size, "word")} left`),
        wordList(group.words),
        unlisted > 0 && note(`And ${number(unlisted)} more.`),
      ],
      group.status === "playing"
        ? awaited(() => nextMove({ game: group.game }))
        : h("p", group.status === "won" ? "Solved." : "Out of rows."),
    ];
  }

  const firsts = [...words.map((word) => [word, upper(word)]), ["", "The strategy's word"]];
  const names = Object.entries(STRATEGIES).map(([key, { name }]) => [key, name]);
  return [
    words.length > 0 &&
      choice("Start with", firsts, state.first, (first) => change({ first, path: [] })),
    choice("Strategy", names, state.strategy, (strategy) => change({ strategy })),
    fold("Limit its words", "", state.limiting, (limiting) => change({ limiting }), limits),
    awaited(level),
  ];
}
