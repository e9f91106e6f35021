// Pieces that the views share. None knows of the game, the store or the host.
"use strict";

const LENGTH = 5;
const ROWS = 6;
const SOLVED = "G".repeat(LENGTH);

/** A line of play comes as a list of `word:PATTERN`. */
const rowsOfLine = (line) =>
  line.map((row) => ({ word: row.slice(0, -LENGTH - 1), pattern: row.slice(-LENGTH) }));

/** A line may break at a hyphen, but not inside a date. */
const prose = (text) =>
  recoloured(text)
    .split(/(\d{4}-\d\d-\d\d)/)
    .map((part, i) => (i % 2 ? h("span.value", part) : part));

const note = (text) => text && h("p.note", prose(text));

const warning = (text, ...actions) => h("div.warning", h("p", prose(text)), buttons(actions));

/** An error that asking again would only bring back. */
const refusal = (message) => Object.assign(new Error(message), { refused: true });

/** A button whose label changes is another button, so that no tap begun on one ends on the other. */
const button = (label, onclick, kind = "", attributes = {}) =>
  h(
    `button${kind && `.${kind}`}`,
    { onclick: () => onclick(), key: typeof label === "string" && label, ...attributes },
    label,
  );

const buttons = (...items) => items.flat(Infinity).some(Boolean) && h("div.buttons", items);

const card = (title, ...content) => h("section.card", h("h3", title), content);

const list = (selector, items) =>
  h(
    selector,
    items.map((item) => h("li", item)),
  );

const wordList = (words) => list("ul.words", words.map(upper));

const wordMenu = (words, choose) =>
  h(
    "div.menu",
    { role: "group", "aria-label": "Choices" },
    words.map((word) => button(upper(word), () => choose(word))),
  );

/** A table whose `rows` each start with their heading. */
function table(heads, rows) {
  const head = (text) => h("th", { scope: "col" }, text);
  const cell = (content, i) => (i ? h("td", content) : h("th", { scope: "row" }, content));
  const line = (cells) => h("tr", cells.map(cell));
  return h("table.compare", h("thead", h("tr", heads.map(head))), h("tbody", rows.map(line)));
}

/** A few figures side by side, each `[name, value]`. */
const figures = (items) =>
  h(
    "dl.figures",
    items.map(([name, value]) => h("div", h("dt", name), h("dd", h("b", value)))),
  );

/** One of `options`, each `[value, label, explanation]`, all in view: a chat allows no dropdown. */
function choice(legend, options, chosen, choose) {
  const option = ([value, label, about]) =>
    h(
      "label",
      { key: value },
      h("input", {
        type: "radio",
        name: legend,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      h("span", label, about && h("small", about)),
    );
  const selector = options[0][2] ? "fieldset.options" : "fieldset.chips";
  return h(selector, { key: legend }, h("legend", legend), options.map(option));
}

const toggle = (label, about, checked, change) =>
  h(
    "label.toggle",
    h("input", { type: "checkbox", checked, onchange: ({ target }) => change(target.checked) }),
    h("span", label, about && h("small", about)),
  );

/** A sandboxed frame cannot submit a form, so a field listens for Enter itself. */
const textField = (label, value, change, enter, attributes = {}) =>
  h(
    "label",
    { key: attributes.key ?? label },
    label,
    h("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      value,
      oninput: ({ target }) => change(target.value),
      onkeydown: (event) => void (event.key === "Enter" && enter()),
      ...attributes,
    }),
  );

const wordField = (label, value, change, enter, attributes) =>
  textField(label, value, change, enter, { class: "word", maxlength: LENGTH, ...attributes });

/** The word that was `typed` in a field, which may be left empty. */
function wordIn(typed) {
  const word = typed.trim().toLowerCase();
  if (!/^(\p{L}{5})?$/u.test(word)) throw refusal(`${upper(word)} is not a word of five letters.`);
  return word;
}

const lettersIn = (typed) => typed.toLowerCase().replace(/\P{L}/gu, "");

const spokenRow = ({ word, pattern }) =>
  `${upper(word)}: ${[...pattern].map((colour) => colourNames()[colour]).join(", ")}`;

function smallRow(row) {
  const tile = (colour, i) => h("span.tile", { "data-colour": colour }, upper(row.word[i] ?? ""));
  return h(
    "span.small-row",
    { role: "img", "aria-label": spokenRow(row) },
    [...row.pattern].map(tile),
  );
}

const smallRows = (rows) => h("span.line", rows.map(smallRow));

/** Labelled bars: `{label, size (0 to 1), value, kind}` each. */
function bars(items) {
  const item = ({ label, size, value, kind }) => [
    h("span", label),
    h("span.track", size > 0 && h("i", { class: kind, vars: { size } })),
    h("span.value", value),
  ];
  return list("ul.bars", items.map(item));
}

/** What is inside is not built, and so not fetched, until the player opens it. */
function fold(title, about, open, change, build) {
  const onclick = (event) => {
    event.preventDefault();
    change(!open);
  };
  return h(
    "details.spoiler",
    { open, key: title },
    h("summary", { onclick }, h("b", title), about && h("small", about)),
    open && h("div.stack", { tabindex: -1 }, build()),
  );
}

function toast(text) {
  patch($("toast"), h("p", text));
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => patch($("toast")), 4000);
}

/** A chat's frame may be denied the clipboard, where the older command can still work. */
async function copy(text, done = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const focused = document.activeElement;
    const carrier = document.body.appendChild(document.createElement("textarea"));
    Object.assign(carrier, { className: "unseen", value: text }).select();
    if (!document.execCommand("copy"))
      done = "Copying is blocked here. Select the text and copy it.";
    carrier.remove();
    focused.focus();
  }
  toast(done);
}
