// Draws a drill's card, for the Drills panel, a review's retry and the review file alike.
"use strict";

/**
 * `marks` is the card as judged, once it has been answered. `answer(word)` takes a choice, or "?"
 * for giving up. `typed` is a field for a word of the player's own, where one can be judged.
 */
function drawCard({ rows, question, words, choices }, { marks, answer, typed, offerChoices = true }) {
  const ways = () => [
    offerChoices && wordMenu(choices, answer),
    typed,
    buttons(button("Show me", () => answer("?"), "quiet")),
  ];
  const marked = () =>
    h(
      "div.marked",
      { role: "status", "data-result": marks.result },
      h("b", marks.result_label),
      h("p", recoloured(marks.why)),
      marks.notes.map(note),
    );
  return h(
    "div.stack",
    { tabindex: -1 },
    rows.length > 0 && h("div.position", smallRows(rows)),
    h("p", recoloured(question)),
    words.length > 0 && wordList(words),
    marks ? marked() : ways(),
  );
}
