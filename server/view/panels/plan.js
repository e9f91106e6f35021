// The opening plan: one second word to play every day, and a cheat sheet of exceptions.
"use strict";

const plan = (() => {
  const FITTING = "a word that fits";
  const form = store.part("plan", { opener: null, without: "", asked: null });

  const typedOpener = () => form.now.opener ?? slots.daily.now.rows[0]?.word ?? "";
  const make = (opener = typedOpener()) =>
    form.change({ opener, asked: { opener, without: form.now.without } });

  const cost = (lost) => `Costs ${number(lost, 2)} guesses a game more than best play.`;

  function suggestions(openers) {
    const item = ({ word, expected }) =>
      button([upper(word), " ", h("small", number(expected, 2))], () => make(word));
    return card(
      "Good everyday openers",
      h("small", "With the guesses that a game takes on average"),
      h("div.menu", openers.map(item)),
    );
  }

  function cheatSheet({ second, rules, rules_lost, mode, sheet }) {
    const lines = [
      ...rules.map(({ when, word, fits }) => [
        `If ${recoloured(when)}`,
        fits ? FITTING : upper(word),
      ]),
      ["Otherwise", upper(second)],
      ...(mode === "normal" ? [] : [["If that is not allowed", FITTING]]),
    ];
    return card(
      `The cheat sheet, for ${mode} mode`,
      h("small", `Follow the first rule that applies. ${cost(rules_lost)}`),
      list(
        "ol.rules",
        lines.map(([when, word]) => [h("span", when), h("b", word)]),
      ),
      note("A letter lights up if it is green or yellow."),
      buttons(button("Copy the sheet", () => copy(recoloured(sheet)))),
    );
  }

  /** The plan is for the mode and the pool of the day's game, as they are now. */
  function planned({ opener: typed, without }) {
    const { pool } = slots.daily.now;
    const filters = lettersIn(without) && `without=${lettersIn(without)}`;
    const asked = { opener: wordIn(typed), filters, mode: dailyMode(), pool };
    return ask("plan_opening", asked, PATIENT);
  }

  function made(plan) {
    const second = upper(plan.second) + (plan.mode === "normal" ? "" : ", if it is allowed");
    return [
      plan.openers.length > 0 && suggestions(plan.openers),
      h(
        "section.card.lesson",
        h("h3", `After ${upper(plan.opener)}, play ${second}`),
        h("p", cost(plan.second_lost)),
      ),
      plan.rules.length > 0 && cheatSheet(plan),
      plan.notes.map(note),
    ];
  }

  const draw = () => [
    h(
      "div.fields",
      wordField("Your opener", typedOpener(), (opener) => form.change({ opener }), make),
      wordField("Avoid letters", form.now.without, (without) => form.change({ without }), make, {
        maxlength: 10,
      }),
      button("Make a plan", make, "primary"),
    ),
    note("Leave the opener empty, and the coach suggests some."),
    form.now.asked && awaited(() => made(planned(form.now.asked))),
  ];

  return {
    title: "Opening plan",
    about: "What to play second, every day, and a few exceptions worth learning.",
    hasFields: true,
    draw,
    post: () => form.now.asked && { text: planned(form.now.asked).sheet },
  };
})();
