// Runs the review file. The retry is judged from the answers that are stored in it.
"use strict";

{
  const rating = JSON.parse($("rating").textContent);
  const view = { ...NOT_ANSWERED };

  function change(changes) {
    Object.assign(view, { refused: "" }, changes);
    keepingFocus(draw);
  }

  function answer(typed) {
    const { replies } = rating.stored_retry;
    try {
      const word = answerIn(typed);
      if (Object.hasOwn(replies, word)) return change({ marks: replies[word] });
      throw refusal(
        `This file has no verdict on ${upper(word)}. Try another word, or ask your coach.`,
      );
    } catch ({ message }) {
      change({ refused: message });
    }
  }

  function retry() {
    const told = view.refused && h("div", { role: "alert" }, warning(view.refused));
    return drawCard(rating.stored_retry.card, view, { change, answer, told, inReview: true });
  }

  function draw() {
    looks.apply(view);
    const contrast = looks.has("contrast");
    const pressed = { "aria-pressed": String(contrast) };
    patch(
      $("actions"),
      button("High contrast", () => change({ contrast: !contrast }), "quiet", pressed),
    );
    const offered = { ...rating, retry: rating.stored_retry && rating.retry };
    patch($("review"), drawRating(offered, { view, change, retry, played: rating.played }));
  }

  looks.watch(draw);
  draw();
}
