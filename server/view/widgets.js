// Pieces that the panels share.
"use strict";

const COLOURS = { G: "green", Y: "yellow", B: "gray" };

const STRATEGIES = {
  optimal: { name: "Best play", idea: "Full search" },
  groups: { name: "Most groups", idea: "Finest split" },
  entropy: { name: "Entropy", idea: "Most information" },
  expected_size: { name: "Fewest left", idea: "Best on average" },
  minimax: { name: "Minimax", idea: "Best worst case" },
};

const upper = (word) => word.toUpperCase();

/** A tool's message, with its `quoted` parts set as code. */
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", part) : part));

const note = (text) => h("p.note", prose(text));

const warning = (text, ...rest) => h("div.warning", h("p", prose(text)), rest);

const button = (label, onclick, kind = "") => h(`button${kind && `.${kind}`}`, { onclick }, label);

const field = (label, control) => h("label", label, control);

const wordList = (words) =>
  h(
    "ul.words",
    words.map((word) => h("li", upper(word))),
  );

const select = (options, onchange) =>
  h(
    "select",
    { onchange },
    options.map(([value, label]) => h("option", { value }, label)),
  );

/** A sandboxed frame cannot submit a form, so inputs listen for Enter themselves. */
const textInput = (attributes, onEnter) =>
  h("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onkeydown: (event) => event.key === "Enter" && onEnter(),
    ...attributes,
  });

function smallRow({ word, pattern }) {
  const label = `${upper(word)}: ${[...pattern].map((colour) => COLOURS[colour]).join(", ")}`;
  const tile = (colour, i) => h("span.tile", { "data-colour": colour }, upper(word[i] ?? ""));
  return h("span.small-row", { role: "img", "aria-label": label }, [...pattern].map(tile));
}

/** Labelled bars: `{label, size (0 to 1), value, kind}` each. */
function bars(items) {
  const item = ({ label, size, value, kind }) =>
    h(
      "li",
      h("span", label),
      h("span.track", size > 0 && h("i", { class: kind, vars: { size } })),
      h("span.value", value),
    );
  return h("ul.bars", items.map(item));
}

/** Fills `node` with what `build` resolves to, or with why it failed. The latest request wins. */
async function fill(node, build) {
  const ticket = (node.ticket = Symbol());
  node.setAttribute("aria-busy", "true");
  if (!node.hasChildNodes()) put(node, h("p.working", "Working it out…"));
  const content = await (async () => build())().catch((error) =>
    h("div", { role: "alert" }, warning(error.message)),
  );
  if (node.ticket !== ticket) return;
  refill(node, content);
  node.removeAttribute("aria-busy");
}

/** A box for `fill`, already on its way if `build` is given. */
function output(build) {
  const node = h("div.stack", { tabindex: -1 });
  if (build) fill(node, build);
  return node;
}

/** Nothing is fetched until the player opens it. `build` is handed the box that it fills. */
function spoiler(title, givesAway, build) {
  const body = output();
  const ontoggle = ({ target }) => target.open && !body.ticket && fill(body, () => build(body));
  return h(
    "details.spoiler",
    { ontoggle },
    h("summary", h("b", title), h("small", givesAway)),
    body,
  );
}

/** Pages through `load(offset, limit)`, which resolves to `{total, content}`. */
async function paged(box, limit, load, offset = 0) {
  const { total, content } = await load(offset, limit);
  const turn = (label, to) =>
    h(
      "button",
      {
        disabled: to < 0 || to >= total,
        onclick: () => fill(box, () => paged(box, limit, load, to)),
      },
      label,
    );
  const range = `${number(offset + 1)}–${number(Math.min(total, offset + limit))} of ${number(total)}`;
  return [
    content,
    total > limit &&
      h("div.pager", turn("Back", offset - limit), h("span", range), turn("Next", offset + limit)),
  ];
}

/** Chooses the `row` that a tool is asked about: 0 for now, or any row played. */
function rowChooser(onchange) {
  const earlier = game.rows.map(({ word }, i) => {
    const row = game.summarised + i + 1;
    return [row, `Before row ${row} (${upper(word)})`];
  });
  const chooser = select(
    [...(game.over && earlier.length ? [] : [[0, "Now"]]), ...earlier.reverse()],
    onchange,
  );
  return {
    field: earlier.length > 0 && field("Position", chooser),
    row: () => Number(chooser.value),
  };
}

function toast(text) {
  put($("toast"), h("p", text));
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => put($("toast")), 4000);
}

/** A chat's frame may be denied the clipboard, where the older command can still work. */
async function copy(text, done = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const focused = document.activeElement;
    const carrier = document.body.appendChild(h("textarea.unseen", text));
    carrier.select();
    if (!document.execCommand("copy"))
      done = "Copying is blocked here. Select the text and copy it.";
    carrier.remove();
    focused.focus();
  }
  toast(done);
}
