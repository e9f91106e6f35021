// Practice: a game against a word that stays on the server until the end.
"use strict";

const practice = (() => {
  const MENU = 4;
  let quickPlay = false;

  async function start(id = "") {
    const text = id.trim() && `practice=${id.trim().replace(/^practice=/, "")}`;
    const started = await game.show(host.call("practice", { game: text, mode: $("mode").value }));
    started ? $("grid").focus() : toast(game.error);
  }

  /** With one or two words left a hint names none, and those are then the only decent ones. */
  async function menu() {
    const asked = { game: game.text };
    let { words } = await host.call("get_hint", { ...asked, level: 4 });
    if (!words.length)
      ({ words } = await host.call("find_words", { ...asked, filters: "likely", limit: MENU }));
    const play = (word) => game.guess(word).then(() => $("grid").focus({ preventScroll: true }));
    return h(
      "div.menu",
      { role: "group", "aria-label": "Quick play" },
      words.map((word) => button(upper(word), () => play(word))),
    );
  }

  function inPlay() {
    const offered = h("div");
    const offer = () => put(offered, quickPlay && game.sound && output(menu));
    const onchange = ({ target }) => {
      quickPlay = target.checked;
      offer();
    };
    const giveUp = () => game.show(host.call("practice", { game: game.text, give_up: true }));
    offer();
    return h(
      "section.card",
      h(
        "label.switch",
        h("input", { type: "checkbox", checked: quickPlay, onchange }),
        h(
          "span",
          h("b", "Quick play"),
          h("small", "Pick from a few decent words. One may be the answer."),
        ),
      ),
      offered,
      h(
        "div.buttons",
        button("Give up", giveUp),
        button("New word", () => start()),
      ),
    );
  }

  function ended() {
    const { status, answer } = game.board;
    return h(
      "section.card",
      h(
        "h3",
        status === "won"
          ? `Solved in ${game.rows.length}`
          : answer
            ? `The word was ${upper(answer)}`
            : "Out of rows",
      ),
      h(
        "div.buttons",
        button("Play again", () => start(), "primary"),
        button("See the review", () => panels.show("review")),
      ),
    );
  }

  function build() {
    const code = textInput({}, () => start(code.value));
    return [
      !game.practice
        ? h(
            "div",
            button("Start a practice game", () => start(), "primary"),
          )
        : game.over
          ? ended()
          : inPlay(),
      game.practice && note(`Friends get the same word with the code \`${game.practice}\`.`),
      h(
        "div.fields",
        field("A friend's code", code),
        button("Play their word", () => (code.value.trim() ? start(code.value) : code.focus())),
      ),
    ];
  }

  return {
    name: "Practice",
    title: "Practice",
    about: "Play against a random word, with every panel to hand.",
    worksUnsound: true,
    build,
  };
})();
