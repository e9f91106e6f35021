// Runs the review file. The retry is judged from the answers that are stored in it.
"use strict";

{
  const rating = JSON.parse($("rating").textContent);
  const view = {};

  function change(changes) {
    Object.assign(view, changes);
    keepingFocus(draw);
  }

  const answer = (word) => change({ marks: rating.answers[word] });
  const retry = () => drawCard(rating.card, { marks: view.marks, answer });

  function draw() {
    looks.apply(view);
    const contrast = looks.has("contrast");
    const pressed = { "aria-pressed": String(contrast) };
    patch($("actions"), button("High contrast", () => change({ contrast: !contrast }), "quiet", pressed));
    const offered = { ...rating, retry: rating.card && rating.retry };
    patch($("review"), drawRating(offered, { view, change, retry, played: rating }));
  }

  looks.watch(draw);
  draw();
}
