// The training plan: the habits to work on, today's drills, a goal, and how it is going.
"use strict";

const training = (() => {
  /** The running average of the guesses lost a game, from the first game to the latest. */
  function chart({ curve }) {
    const [LEFT, RIGHT, TOP, BOTTOM] = [28, 294, 8, 108];
    const most = Math.ceil(Math.max(...curve, 0.1) * 2) / 2;
    const x = (i) => LEFT + ((RIGHT - LEFT) * i) / (curve.length - 1);
    const y = (lost) => BOTTOM - ((BOTTOM - TOP) * lost) / most;
    const level = (lost) => [
      h("line", { x1: LEFT, x2: RIGHT, y1: y(lost), y2: y(lost) }),
      h("text", { x: LEFT - 4, y: y(lost) + 4, "text-anchor": "end" }, String(lost)),
    ];
    const [first, last] = [curve[0], curve.at(-1)].map((lost) => number(lost, 2));
    const label = `It went from ${first} to ${last}.`;
    return h(
      "figure",
      h(
        "figcaption",
        h(
          "small",
          "A running average of the guesses lost a game, with luck taken out. Lower is better.",
        ),
      ),
      h(
        "svg.chart",
        { viewBox: "0 0 300 126", role: "img", "aria-label": label },
        [0, most / 2, most].map(level),
        h("polyline", { points: curve.map((lost, i) => `${x(i)},${y(lost)}`).join(" ") }),
        h("circle", { cx: RIGHT, cy: y(curve.at(-1)), r: 4 }),
        h("text", { x: LEFT, y: 123 }, "Earlier"),
        h("text", { x: RIGHT, y: 123, "text-anchor": "end" }, "Now"),
      ),
    );
  }

  const howItGoes = (progress) =>
    card(
      "Your progress",
      h("p", progress.verdict),
      progress.curve.length > 1 && chart(progress),
      progress.drill_verdict && h("p", progress.drill_verdict),
    );

  const habit = ({ label, saves, rule, example, drill: id }, i) =>
    h(
      "section.card.lesson",
      h("h3", `${i + 1}. `, label),
      h("small", `Worth about ${number(saves, 2)} guesses a game`),
      h("p", recoloured(rule)),
      note(example),
      buttons(id && button("Try one", () => drill.start({ queue: [id] }))),
    );

  const otherOpener = ({ word, guesses_lost, better, better_lost }) =>
    card(
      "A better opener",
      h(
        "p",
        `${upper(better)} would save you ${number(guesses_lost - better_lost, 2)} guesses a game on ${upper(word) || "your openers"}.`,
      ),
    );

  function draw() {
    const { basis, habits, opener, drills, goal, progress, notes } = ask("training_plan", {});
    const start = () => drill.start({ queue: drills });
    return [
      card(
        "What to do",
        h("p", recoloured(goal)),
        buttons(
          drills.length > 0 &&
            button(`Today's ${counted(drills.length, "drill")}`, start, "primary"),
        ),
      ),
      note(basis),
      habits.map(habit),
      opener && otherOpener(opener),
      howItGoes(progress),
      notes.map(note),
    ];
  }

  return {
    title: "Training plan",
    about: "What to work on, today's drills, and your progress.",
    draw,
    post: () => ({ text: "Go through my Wordle training plan with me." }),
  };
})();
