// Draws a drill's card, for the Drills panel, a review's retry and the review file alike.
"use strict";

const NOT_ANSWERED = { typed: "", marks: null, free: false };

/**
 * `state` is as NOT_ANSWERED, where `marks` is the card as judged, and `change` changes it.
 * `answer(word)` takes a word as it was typed, or "?" for giving up, and `told` is how that is going.
 * `inReview`, the lesson has just been told, so it is not told again.
 */
function drawCard({ rows, question, words, choices }, state, { change, answer, told, inReview }) {
  const { marks, typed, free } = state;
  const offered = choices.length > 0 && !free;
  const check = () => answer(typed);
  const label = offered ? "Or your own word" : "Your word";
  const ways = () => [
    offered && wordMenu(choices, answer),
    h(
      "div.fields",
      wordField(label, typed, (typed) => change({ typed }), check, { key: "own" }),
      button("Check", check, offered ? "" : "primary"),
    ),
    told,
    buttons(
      button("Show me", () => answer("?")),
      choices.length > 0 && toggle("Offer choices", "", offered, (on) => change({ free: !on })),
    ),
  ];
  const marked = () =>
    h(
      "div.marked",
      { role: "status", "data-outcome": marks.outcome },
      h("b", marks.outcome_label),
      h("p", recoloured(inReview ? marks.verdict : marks.why)),
      marks.notes.map(note),
    );
  return h(
    "div.stack",
    { tabindex: -1 },
    rows.length > 0 && h("div.position", smallRows(rows)),
    h("p", recoloured(question)),
    words.length > 0 && h("div", h("small", "Words that fit"), wordList(words)),
    marks ? marked() : ways(),
  );
}

/** A word that was typed or chosen for a card. */
function answerIn(typed) {
  if (!typed.trim()) throw refusal("Type the word that you would play.");
  return typed === "?" ? typed : wordIn(typed);
}
