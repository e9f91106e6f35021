// Friends: from a group's chat, a recap, a league and each player's opener. The chat is read once,
// and only its games are kept.
"use strict";

const friends = (() => {
  const MOST_BYTES = 50_000_000; // what the tools take as a file
  const PERIODS = [
    [0, "All of it"],
    [7, "Last 7 days"],
    [30, "Last 30 days"],
  ];
  const NO_GRIDS = ["chat_no_shares", "openers_need_chat"];
  const NOTHING_GIVEN = { answers: {}, openers: {} }; // by day, and by name
  const chat = store.part("chat", null); // what read_shares made of it
  const draft = store.part("chatDraft", "");
  const state = store.part("friends", {
    changing: false, // the chat, so that the last one's league is out of sight
    period: 0,
    playedOn: "", // the date on which the player said that they had played
    typed: NOTHING_GIVEN,
    given: NOTHING_GIVEN, // as it was typed when it was last put to use
    newDay: "",
    newAnswer: "",
  });

  function use(read) {
    chat.set(read);
    draft.set("");
    state.change({ changing: false, period: 0, typed: NOTHING_GIVEN, given: NOTHING_GIVEN });
  }

  function read(blob) {
    state.change({ changing: true });
    const upload = async (call) => {
      if (!blob.size) throw refusal("Paste a chat first.");
      if (blob.size > MOST_BYTES)
        throw refusal("That is over 50 MB. Export the chat without its pictures and videos.");
      use(await call("read_shares", { data: (await dataUrl(blob)).split(",").at(-1) }));
    };
    attempt("chat", upload, "Reading the chat…");
  }

  function source() {
    const open = (files) => files[0] && read(files[0]);
    const journal = () => use({ shares: "", notes: [] });
    return h(
      "div.stack",
      { ondrop: (event) => void open(event.dataTransfer.files) },
      h(
        "label",
        "Group chat",
        h("textarea", {
          rows: 4,
          spellcheck: "false",
          placeholder: "Sam: Wordle 1,812 4/6\n⬛🟨⬛⬛🟩\n…",
          value: draft.now,
          oninput: ({ target }) => draft.set(target.value),
        }),
      ),
      buttons(
        button("Compare them", () => read(new Blob([draft.now])), "primary"),
        button("Open an export", () => $("chat-file").click()),
        peek(options)?.journal && button("Use the journal", journal),
        chat.now && button("Back to the last chat", () => state.change({ changing: false })),
      ),
      h("input", {
        id: "chat-file",
        type: "file",
        hidden: true,
        onchange: ({ target }) => void (open(target.files), (target.value = "")),
      }),
      note("An export may be a zip, as a phone makes it. Only the Wordle scores in it are kept."),
      progress("chat"),
    );
  }

  function foldedSource() {
    const { shares, games, players } = chat.now;
    const what = shares
      ? `${counted(games, "game")} of ${counted(players, "player")}`
      : "Your journal";
    const change = button("Change the chat", () => state.change({ changing: true }));
    return h("div.saving", h("span", what), change);
  }

  /** What both tools are told. A word that is not five letters is refused here. */
  function told() {
    const pairs = (words, between) =>
      Object.entries(words)
        .filter(([, typed]) => wordIn(typed))
        .map(([key, typed]) => `${key}=${wordIn(typed)}`)
        .join(between);
    const { answers, openers } = state.now.given;
    return { text: chat.now.shares, answers: pairs(answers, " "), openers: pairs(openers, ", ") };
  }

  function league() {
    const { period } = state.now;
    return ask("compare_friends", { ...told(), since: period ? localDate(period - 1) : "" });
  }

  const habits = () =>
    ask("infer_openers", { ...told(), played_today: state.now.playedOn === localDate() });

  function openers() {
    const found = habits();
    const played = button("I have played it", () => state.change({ playedOn: localDate() }));
    const isWarning = (i) => found.note_codes[i] === "openers_give_away";
    return [
      h("h3", "Their openers"),
      found.notes.map((text, i) => (isWarning(i) ? warning(text, played) : note(text))),
      !found.gives_away && drawOpeners(found),
    ];
  }

  function putToUse() {
    const { typed, newDay, newAnswer } = state.now;
    const added = newDay.trim() && { [newDay.replace(/[\s,#]/g, "")]: newAnswer };
    const given = { ...typed, answers: { ...typed.answers, ...added } };
    state.change({ typed: given, given, newDay: "", newAnswer: "" });
  }

  /** A field that holds a word stays, whatever becomes of the question that it was put in. */
  function knowledge() {
    const { typed, given, newDay, newAnswer } = state.now;
    const { players = [], missing_answers = [], doubted_answers = [] } = peek(habits) ?? {};
    const field = (kind, key, label, attributes) => {
      const type = (word) =>
        state.change({ typed: { ...typed, [kind]: { ...typed[kind], [key]: word } } });
      return wordField(label, typed[kind][key] ?? "", type, putToUse, {
        key: `${kind} ${key}`,
        ...attributes,
      });
    };
    const keys = (kind, wanted) => {
      const held = Object.keys(typed[kind]).filter((key) => typed[kind][key] || given[kind][key]);
      return [...new Set([...wanted.map(String), ...held])].sort();
    };
    const answer = (day) => {
      const { date, in_play } = missing_answers.find(({ puzzle }) => String(puzzle) === day) ?? {};
      const name = /^\d+$/.test(day) ? `Puzzle ${number(Number(day))}` : day;
      const doubted = doubted_answers.includes(Number(day));
      const label = [h("b", name), in_play ? "still in play" : date];
      return field("answers", day, label, { "aria-invalid": doubted && "true" });
    };
    const days = keys("answers", [
      ...doubted_answers,
      ...missing_answers.map(({ puzzle }) => puzzle),
    ]);
    const names = keys("openers", players.map(({ name }) => name).filter(Boolean));
    return [
      names.length > 0 && h("h3", "Openers that you know"),
      h(
        "div.answers",
        names.map((name) => field("openers", name, nameOf(name))),
      ),
      h("h3", "Answers that you know"),
      h("div.answers", days.map(answer)),
      h(
        "div.answers",
        textField(
          "Another date or puzzle",
          newDay,
          (newDay) => state.change({ newDay }),
          putToUse,
          { placeholder: localDate(1) },
        ),
        wordField("Its answer", newAnswer, (newAnswer) => state.change({ newAnswer }), putToUse),
      ),
      buttons(button("Use these", putToUse, "primary")),
    ];
  }

  const showing = () => chat.now && !state.now.changing;

  function draw() {
    if (!showing()) return source();
    const { period, knowing } = state.now;
    // Both tools are told the same, so what the league has refused is not said twice.
    let refused;
    const ranked = awaited(
      () => drawLeague(league(), state.now, state.change),
      (question, shown) => ((refused = question.error), shown(question)),
    );
    const unlessSaid = (question, shown) =>
      NO_GRIDS.includes(question.error?.code)
        ? note("Openers are worked out from shares with their squares, and there are none here.")
        : !(refused?.refused && refused.code === question.error?.code) && shown(question);
    return [
      foldedSource(),
      choice("The league of", PERIODS, period, (period) => state.change({ period })),
      ranked,
      chat.now.notes.map(note),
      awaited(openers, unlessSaid),
      fold(
        "Add what you know",
        "An opener or an answer sharpens the estimates",
        knowing,
        (knowing) => state.change({ knowing }),
        knowledge,
      ),
    ];
  }

  return {
    title: "Friends",
    about: "Paste your group's shares for a recap, a league, and what each one opens with.",
    hasFields: true,
    draw,
    post: () =>
      showing() && { label: "Post the league", text: `Here is our league:\n\n${league().recap}` },
  };
})();
