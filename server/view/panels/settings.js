// The mode of the day's game, the answers that count as likely, and the look.
"use strict";

const settings = (() => {
  const MODES = {
    normal: "Any accepted word may be played.",
    hard: "The game's own: greens stay put, and yellows must be used.",
    strict:
      "Harder still: a guess must fit every clue, so gray letters are out, and yellows must move.",
  };
  const POOLS = {
    auto: ["The daily game", "Advice knows the past answers. Grades do not expect you to."],
    today: ["The daily game, with no past", "Advice ignores which words have been used."],
    fresh: ["The daily game, for list keepers", "Grades too expect you to know the past answers."],
    nyt2309: ["The classic 2,309", "The list that published results use. It misses new answers."],
    nyt3158: ["The wider 3,158", "More words, all equally likely."],
    original: ["The original 2,315", "The answers and guesses of the first Wordle."],
    all: ["Every accepted word", "For other Wordles, where any word can be the answer."],
  };
  const OWN = { auto: ["Your own answers", "From your lists."], all: POOLS.all };

  // As the player left them here, whatever the games that were opened since have said.
  const chosen = store.part("chosen", { mode: NEW_GAME.mode, pool: NEW_GAME.pool });

  function choose(setting) {
    chosen.change(setting);
    slots.daily.step(setting);
  }

  function pools() {
    const offered = Object.entries(options().own_lists ? OWN : POOLS).map((each) => each.flat());
    return choice("Which words can be the answer", offered, slots.daily.now.pool, (pool) =>
      choose({ pool }),
    );
  }

  function draw() {
    const modes = Object.keys(MODES).map((mode) => [
      mode,
      capitalised(mode),
      recoloured(MODES[mode]),
    ]);
    const look = (name, label, about) =>
      toggle(label, about, looks.has(name), (on) => chosenLooks.change({ [name]: on }));
    return [
      choice("Mode", modes, dailyMode(), (mode) => choose({ mode })),
      game.practice &&
        note("These are for your own game. A practice game keeps those it began with."),
      awaited(pools),
      h(
        "fieldset.options",
        h("legend", "Look"),
        !host.inChat && look("dark", "Dark"),
        look("contrast", "High contrast", "Orange and blue tiles, as in the game."),
      ),
    ];
  }

  return { title: "Settings", about: "Mode, word lists and colours.", draw, chosen, MODES };
})();
