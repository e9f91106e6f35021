// Review: asks for the rating, and first for the answer to a game that was lost.
"use strict";

const review = (() => {
  const rate = (reveal) =>
    ask("rate_game", { game: game.text, answer: game.answer, reveal }, PATIENT);

  function bestWords() {
    const { rows, first_row } = rate(!game.playedOut);
    const item = ({ word, verdict, everyday, best }, i) => [
      String(first_row + i),
      upper(word),
      upper(everyday ?? "–"),
      upper({ best: word, unclear: "–" }[verdict] ?? best ?? "–"),
    ];
    return table(["Row", "Played", "Everyday", "Best"], rows.map(item));
  }

  function reviewed() {
    const { slot, text } = game;
    const gaveUp = game.over && !game.playedOut;
    const rating = rate(gaveUp);
    const view = game.asked.review ?? NOT_ANSWERED;
    const change = (changes) =>
      game.slot === slot &&
      game.text === text &&
      game.ask({ review: { ...(game.asked.review ?? NOT_ANSWERED), ...changes } });
    const about = game.over ? "For each row" : "Spoiler: what best play would have chosen";
    return [
      progress("replay"),
      drawRating(rating, {
        view,
        change,
        retry: () =>
          awaited(() => liveCard(ask("drill", { drill: rating.retry }), view, change, true)),
        drillOn: (theme) => drill.start({ theme }),
        replay: game.playedOut && !game.now.summary && practice.replay,
        played: { ...game.now, mode: game.mode, gaveUp },
        saving: saving.draw(),
        extra: [spoiler("Best words", about, bestWords)],
      }),
      button("See every row", () => frame.expand(true), "card-only"),
    ];
  }

  function askForAnswer() {
    const { slot, text } = game;
    const typed = game.asked.answer ?? "";
    const keep = () =>
      attempt("answer", async (call) => {
        const answer = wordIn(typed);
        if (!answer) throw refusal("Type the answer that the game showed you.");
        const { status } = await call("import_game", { text, answer });
        if (status === "inconsistent")
          throw refusal(`${upper(answer)} would not give your colours. Check it, and your tiles.`);
        if (textOf(slot.now) === text) slot.step({ answer });
      });
    return [
      card(
        "What was the answer?",
        note("With it, the review can show how the game could have gone."),
        h(
          "div.fields",
          wordField("The answer", typed, (answer) => game.ask({ answer }), keep),
          button("Review it", keep, "primary"),
        ),
        progress("answer"),
      ),
      spoiler("Review it without the answer", "Spoiler: it may name it", reviewed),
    ];
  }

  function draw() {
    if (!game.rows.length)
      return [
        note("Put a game on the board, and its review appears here."),
        buttons(panels.toBoard()),
      ];
    const lost = game.playedOut && !game.won && !game.practice;
    // A puzzle's number tells its answer, if the coach has heard of that day.
    const known = () => game.answer || (game.now.puzzle !== null && rate(false).answer);
    const again = () => game.slot.step({ answer: "" });
    return [
      awaited(() => (lost && !known() ? askForAnswer() : reviewed())),
      lost && game.answer && h("div.buttons.detail", button("Change the answer", again, "quiet")),
    ];
  }

  return { title: "Review", ofGame: true, draw };
})();
