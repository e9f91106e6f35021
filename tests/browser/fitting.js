// It fits: on a phone, in a chat's card, and in a player's words.
import assert from "node:assert/strict";

import { settled } from "./hosts.js";
import { IN_CHAT, PHONE, assertIncludes, assertPlain, scenario } from "./player.js";

const IMPOSSIBLE = "crane:BYBBG eerie:YBYBB";
const PANELS = ["board", "known", "what_if", "strategies", "review", "practice", "friends"];

/** The parts of the board that are off the screen, cut short or on top of one another. */
const misplaced = (frame) =>
  frame.evaluate(() => {
    const parts = ["standing", "grid", "tools", "message", "keyboard"];
    const box = (id) => $(id).getBoundingClientRect();
    const overlap = (a, b) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return parts.filter((id) => {
      const { top, left, right, bottom, height } = box(id);
      const off = top < 0 || left < 0 || right > innerWidth || bottom > innerHeight || !height;
      const cut = $(id).scrollHeight > $(id).clientHeight + 2;
      return off || cut || parts.some((other) => other !== id && overlap(box(id), box(other)));
    });
  });

scenario.once("a phone shows the board and its message together", {}, PHONE, async (player) => {
  const { frame, show, said, click, paste, type, holds, inspect, last } = player;
  assert.match(await said(), /arrow keys.*Space/);
  const before = await frame.locator("#grid").boundingBox();
  await show(IMPOSSIBLE);
  assertIncludes(await said(), last("import_game").problems[0].message);
  assert.deepEqual(await misplaced(frame), []);
  assert.deepEqual(await frame.locator("#grid").boundingBox(), before);
  await inspect("an impossible board");

  const refused = [
    "crane moist",
    "no game here",
    "Wordle 1,812 4/6",
    "crane:BYB",
    "yellows=aaaaaa",
  ];
  for (const pasted of refused) {
    await paste(pasted);
    const { error, problems } = last("import_game");
    assertIncludes(await said(), error ?? problems[0].message);
    assertPlain(await said());
  }
  await player.upload("#picture-file", "chat.zip");
  assertIncludes(await said(), last("read_picture").error);
  assertPlain(await said());

  if (await frame.locator("#pasting").isVisible()) await click("Cancel");
  await show("practice=abc");
  await type("qqqqq\n");
  assertIncludes(await said(), last("practice").error);
  assert.deepEqual(await misplaced(frame), []);
  await holds("mode=normal practice=abc");
});

scenario.once(
  "settings are explained, and orange is not called green",
  { game: "crane:BYBBG eerie:YBYBB" },
  { theme: "dark" },
  async ({ frame, said, click, tile, inspect }) => {
    assert.match(await said(), /green/);
    await click("Normal mode");
    await frame.getByRole("radio", { name: /^Strict .*must fit every clue/ }).waitFor();
    await frame.getByRole("radio", { name: /^Every accepted word/ }).waitFor();
    await inspect("settings");
    await frame.getByLabel("High contrast").check();
    await settled(frame);
    assert.match(await said(), /orange/);
    assert.match(await tile(1, 5).getAttribute("aria-label"), /orange$/);
    assert.doesNotMatch(await frame.locator("body").ariaSnapshot(), /green|yellow/i);
    await inspect("high contrast");
  },
);

scenario.once(
  "a practice game's address, and every panel's, opens",
  { game: "mode=hard practice=abc", panel: "practice" },
  PHONE,
  async (player) => {
    await player.holds("mode=hard practice=abc");
    assert.match(await player.said(), /^Practice: type a guess/);
    for (const panel of PANELS) {
      await player.show("greens=_atch grays=clm used=4", panel);
      assert.ok(await player.frame.locator(`#${panel}`).isVisible(), panel);
    }
  },
);

if (IN_CHAT) {
  const chat = {
    safeAreaInsets: { top: 4, right: 0, bottom: 12, left: 6 },
    styles: { variables: { "--color-background-primary": "rgb(48, 48, 46)" } },
  };

  scenario(
    "the card is at most 500 px high, in the chat's theme, and expands",
    { game: IMPOSSIBLE },
    { width: 320, theme: "dark", chat },
    async ({ page, frame, show, click, inspect }) => {
      const height = async () => {
        const own = await frame.evaluate(() => Math.ceil(document.body.offsetHeight));
        await frame.waitForFunction((own) => Math.abs(innerHeight - own) <= 1, own);
        return frame.evaluate(() => document.documentElement.scrollHeight);
      };
      for (const width of [320, 375, 736]) {
        await page.setViewportSize({ width, height: 800 });
        for (const panel of ["review", "known", "friends", "board"]) {
          await show(panel === "board" ? IMPOSSIBLE : "crane:BYBBG forge:GGGGG", panel);
          assert.ok((await height()) <= 500, `${panel} is ${await height()} px at ${width}`);
          assert.equal(await frame.locator("select, nav:visible").count(), 0);
        }
        assert.deepEqual(await misplaced(frame), [], `at ${width}`);
      }
      const look = await frame.evaluate(() => {
        const { backgroundColor, paddingTop, paddingLeft } = getComputedStyle(document.body);
        return [backgroundColor, paddingTop, paddingLeft];
      });
      assert.deepEqual(look, ["rgb(48, 48, 46)", "4px", "16px"]);
      await inspect("the card");
      await page.setViewportSize({ width: 320, height: 800 });
      await show("practice=abc");
      assert.deepEqual(await misplaced(frame), []);
      const figures = await frame.locator("#standing p:visible").last().boundingBox();
      assert.ok(figures.x + figures.width <= (await frame.locator("#actions").boundingBox()).x + 9);
      await inspect("the card, in practice");
      await click("Expand");
      await click("Friends");
      assert.equal(await frame.evaluate(() => innerHeight), 800);
      await click("Shrink");
      assert.ok((await height()) <= 500);
    },
  );

  scenario(
    "under a league, the card posts the league",
    { panel: "friends" },
    { width: 375, chat: {} },
    async ({ page, upload, click, see, last, shown }) => {
      await upload("#chat-file", "chat.zip");
      assert.doesNotMatch(await shown("body"), /Claude/);
      await click("Post the league");
      await see("#toast", "Sent");
      assertIncludes(await page.evaluate(() => messages[0]), last("compare_friends").recap);
    },
  );

  scenario(
    "the card works with no input, no result and no full screen",
    null,
    { width: 375, chat: { availableDisplayModes: ["inline"] } },
    async ({ page, frame, type, holds, click, see }) => {
      await type("fuzzy\n");
      await holds("fuzzy:BBBBB");
      await click("Discuss");
      await see("#toast", "Sent");
      const { messages, contexts } = await page.evaluate(() => ({ messages, contexts }));
      assert.deepEqual(messages, ["Here is my Wordle game: `fuzzy:BBBBB`"]);
      assert.deepEqual(contexts, ["The Wordle board now shows: fuzzy:BBBBB"]);
      await click("Expand");
      await see("nav", "Friends");
      assert.equal(await frame.evaluate(() => document.documentElement.scrollHeight), 500);
      assert.deepEqual(await misplaced(frame), []);
      await click("Undo");
      await holds("");
    },
  );
}
