// Friends: what each player in a group chat seems to open with.
"use strict";

const friends = (() => {
  const VERDICTS = {
    fixed: "Same opener every day",
    favourite: "Has a favourite",
    switched: "Switched openers",
    rotates: "Rotates a few",
    no_habit: "No habit",
    too_few_days: "Too few days to say",
  };
  const MOST_BYTES = 2_000_000; // what the tool takes as text
  const given = new Map(); // answers that the player typed, by puzzle

  const chat = h("textarea", {
    rows: 5,
    spellcheck: "false",
    placeholder: "Sam: Wordle 1,812 4/6\n⬛🟨⬛⬛🟩\n…",
  });
  const results = output();

  function player({ name, days, verdict, openers, no_habit, switch: change, odd_day_count }) {
    const bar = (label, size, kind) => ({
      label,
      size,
      kind,
      value: size > 0.99 ? ">99%" : size < 0.01 ? "<1%" : percent(size),
    });
    return h(
      "section.card",
      h("h3", h("bdi", name || "No name")),
      h("p", h("b.verdict", VERDICTS[verdict]), h("small", ` ${counted(days, "day")}`)),
      days > 0 &&
        bars([
          ...openers.map(({ word, probability }) => bar(upper(word), probability)),
          bar("No habit", no_habit, "plain"),
        ]),
      change &&
        note(
          `From ${upper(change.old) || "no habit"} to ${upper(change.new)} around ${change.date}.`,
        ),
      odd_day_count > 0 && note(`${counted(odd_day_count, "day")} did not fit.`),
    );
  }

  function askForAnswers({ missing_answers, missing_count }) {
    const input = ({ puzzle, date, in_play }) =>
      field(
        `${puzzle} · ${in_play ? "still in play" : date}`,
        textInput(
          {
            class: "word",
            maxlength: LENGTH,
            oninput: ({ target }) => given.set(puzzle, target.value.trim()),
          },
          infer,
        ),
      );
    return h(
      "section.card",
      h("h3", `${counted(missing_count, "day")} held back`),
      note("A share says nothing without its day's answer. Add any that you know."),
      h("div.answers", missing_answers.map(input)),
      h("div", button("Use these answers", infer)),
    );
  }

  function infer() {
    const answers = [...given]
      .filter(([, word]) => word.length === LENGTH)
      .map((pair) => pair.join("="))
      .join(" ");
    fill(results, async () => {
      const found = await host
        .call("infer_openers", { text: chat.value, answers })
        .catch((error) => {
          given.clear(); // or a wrong one could never be taken back
          throw chat.value.trim()
            ? error
            : new Error("Paste a chat first. No shares from a journal are at hand.");
        });
      const skipped = Object.entries(found.skipped)
        .map(([reason, count]) => `${reason} (${count})`)
        .join("; ");
      return [
        found.players.length
          ? h("div.cards.roomier", found.players.map(player))
          : warning("No shares found. A share starts like `Wordle 1,812 4/6`."),
        found.missing_count > 0 && askForAnswers(found),
        skipped && note(`Skipped: ${skipped}.`),
        found.notes.map(note),
      ];
    });
  }

  async function open(file) {
    if (!file) return;
    const refuse = (why) => fill(results, () => Promise.reject(new Error(why)));
    if (/\.zip$/i.test(file.name))
      return refuse("Unzip the export first, and choose the text file in it.");
    if (file.size > MOST_BYTES)
      return refuse(
        "The page takes chats up to 2 MB. For this one, run `wordle-coach infer-openers`.",
      );
    const bytes = new Uint8Array(await file.arrayBuffer());
    chat.value = new TextDecoder(
      { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8",
    ).decode(bytes);
    infer();
  }

  const picker = h("input", { type: "file", accept: ".txt,.json", hidden: true });
  picker.onchange = () => open(picker.files[0]).then(() => (picker.value = ""));

  function ondrop(event) {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  }

  const content = h(
    "div.stack",
    { ondrop },
    field("Group chat", chat),
    h(
      "div.actions",
      button("Find their openers", infer, "primary"),
      button("Open an export", () => picker.click()),
      picker,
    ),
    results,
  );

  return {
    name: "Friends",
    title: "Friends' openers",
    about: "A few weeks of shared grids give away what each friend opens with.",
    worksUnsound: true,
    build: () => content,
  };
})();
