// More: the way to every panel that is not a section, and to the chat.
"use strict";

/** Sends `text` as the player's message, or copies it where that cannot be done. */
async function post(text) {
  if (!host.inChat) return copy(text, "Copied. Paste it into a chat with your coach.");
  await host.send(text).then(
    () => toast("Sent to the chat."),
    () => copy(text, "The chat did not take it, so it is copied. Paste it there."),
  );
}

const gamePost = () => ({
  text: isBlank(game.now)
    ? "I am starting a new Wordle game."
    : `Here is my Wordle game: \`${game.text}\``,
});

function menuOf(further) {
  const entry = (title, about, onclick) => button([h("b", title), h("small", about)], onclick);
  const toPanel = (id) => entry(further[id].title, further[id].about, () => panels.show(id));
  const group = (title, entries) => [h("h3", title), list("ul.entries", entries)];
  const send = () => post(gamePost().text);
  const toChat = host.inChat
    ? entry("Ask the coach", "Sends this game to the chat.", send)
    : entry("Copy for a chat", "To paste this game into a chat with your coach.", send);
  return {
    title: "More",
    draw: () => [
      group("Get better", ["training", "practice", "drill", "plan"].map(toPanel)),
      group("Look into this game", ["what_if", "known", "strategies"].map(toPanel)),
      group("The board", [toPanel("settings"), toChat]),
    ],
  };
}
