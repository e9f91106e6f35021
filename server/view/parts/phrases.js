// Numbers and colours, in a player's words.
"use strict";

const upper = (word) => word.toUpperCase();

const capitalised = (text) => upper(text.slice(0, 1)) + text.slice(1);

const number = (value, digits = 0) =>
  value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });

const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const signed = (value) =>
  Math.abs(value) < 0.005 ? "0.00" : `${value < 0 ? "−" : "+"}${number(Math.abs(value), 2)}`;

/** Never rounded to a certainty. */
function percent(chance) {
  if (chance == null) return "–";
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance < 1 && chance > 0.999) return ">99.9%";
  const nearCertain = (chance > 0 && chance < 0.01) || (chance > 0.99 && chance < 1);
  return `${number(chance * 100, nearCertain ? 1 : 0)}%`;
}

/** Marks a value from a search that did not finish. */
const roughly = (text, exact) => (exact ? text : `≈${text}`);

const colourNames = () =>
  looks.has("contrast")
    ? { G: "orange", Y: "blue", B: "gray" }
    : { G: "green", Y: "yellow", B: "gray" };

function squares(pattern) {
  const [G, Y] = looks.has("contrast") ? ["🟧", "🟦"] : ["🟩", "🟨"];
  return [...pattern].map((colour) => ({ G, Y, B: "⬛" })[colour]).join("");
}

/** Calls each colour what the player sees. Words that were played are in capitals, so they stay. */
const recoloured = (text) =>
  looks.has("contrast")
    ? text
        .replace(/\b([Aa]) green/g, "$1n green")
        .replace(/\bgreen/g, "orange")
        .replace(/\bGreen/g, "Orange")
        .replace(/\byellow/g, "blue")
        .replace(/\bYellow/g, "Blue")
    : text;
