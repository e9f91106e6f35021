// It loses nothing: not to a closed tab, a reload, Back, Undo, a paste, a stray key or a failed request.
import assert from "node:assert/strict";

import { IN_CHAT, PHONE, assertIncludes, facts, named, scenario } from "./player.js";

const DAY = "crane:BYBBG moist:BGBBB";

scenario.once("rows are entered, corrected and taken back", {}, {}, async (player) => {
  const { page, frame, line, type, tile, holds, see, click, reload } = player;
  await type("crane");
  for (const slot of [2, 5, 5]) await tile(1, slot).click();
  await reload(); // half a row is kept too
  await type("\n");
  await holds("crane:BYBBG");
  await see("#standing b", RegExp(`^${facts.likely}$`));

  await type("eerie\n"); // its letters start in the colours that their keys show
  await holds("crane:BYBBG eerie:BBYBG");
  await tile(2, 2).focus();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await holds("crane:BYBBG eerie:YBYBG");
  await player.button("E, placed, and elsewhere too, exactly 2").waitFor();

  await player.show("crane:BYBBG noist:BGBBB horde:BGGBG");
  await click("Retype row 2");
  await type("moist\n");
  await holds(`${DAY} horde:BGGBG`);
  for (let i = 0; i < 5; i++) await page.keyboard.press("Backspace");
  await type("forge\n");
  await holds(`${DAY} forge:BGGBG`);
  await reload();
  await click("Undo");
  await holds(`${DAY} horde:BGGBG`);
  await click("Redo");
  await holds(`${DAY} forge:BGGBG`);
  await type("go");
  await click("Undo"); // a half-typed row goes alone
  await holds(`${DAY} forge:BGGBG`);
  assert.match(await tile(4, 1).getAttribute("aria-label"), /empty/);

  await player.show("crane:BYBBG");
  line.down = true;
  await type("fuzzy\n");
  await holds("crane:BYBBG fuzzy:BBBBB");
  line.down = false;
  await click("Try again");
  await see("#standing", /words left/);
});

scenario("the games and the settings outlive the tab", {}, PHONE, async (player) => {
  const { page, frame, type, click, pick, further, holds, reopen, text, count } = player;
  await type("fuzzy\nvivid\n");
  await click("Normal mode");
  await pick(/^Hard/);
  await pick(/^The classic/);
  await frame.getByLabel("High contrast").check();
  const day = "mode=hard pool=nyt2309 fuzzy:BBBBB vivid:BBBBB";
  if (!IN_CHAT) {
    await page.goBack();
    await frame.locator("#settings").waitFor({ state: "detached" });
    await holds(day);
  }
  await further("Practice");
  await click("Start a practice game");
  await type("vozhd\n");
  const practice = await text();
  assert.match(practice, /^mode=hard pool=nyt2309 practice=\w+ vozhd:/);

  await reopen();
  await holds(practice);
  assert.equal(await count("[data-contrast=true]"), 1);
  await click("My game");
  await holds(day);

  await player.show("mode=normal slate:BBBBB");
  await player.show("fuzzy:BBBBB vivid:BBBBB"); // with no mode of its own
  await holds(day);

  await frame.evaluate(() => lastPlayed.set("2026-01-01"));
  await reopen();
  if (IN_CHAT) return holds(day); // a card belongs to the day of its message
  await holds("mode=hard pool=nyt2309");
  await click("Undo");
  await holds(day);
});

scenario.once("the page works only with the secret of its address", {}, PHONE, async (player) => {
  await player.frame.evaluate(() => localStorage.removeItem("token"));
  await player.reopen();
  assert.match(await player.said(), /Open the full address/);
  assert.ok(!player.page.url().includes("token"));
});

if (IN_CHAT)
  scenario(
    "a chat that keeps nothing sends its call again, and the rows stay",
    { game: "crane:BYBBG" },
    { chat: { displayMode: "fullscreen", ownStorage: true } },
    async ({ page, type, holds, reopen }) => {
      await type("fuzzy\n");
      await page.evaluate(() => localStorage.removeItem("board.1.daily")); // as another card might
      await reopen();
      await holds("crane:BYBBG fuzzy:BBBBB");
    },
  );

scenario("every panel comes back after a reload", { game: DAY }, PHONE, async (player) => {
  const { frame, click, further, fill, upload, reload, shown, see } = player;
  async function comesBack(panel, part) {
    await see(`${panel} ${part}`);
    const before = await shown(panel);
    await reload();
    assert.equal(await shown(panel), before);
  }
  await further("What if");
  await fill("Word", "horde");
  await click("Compare");
  await comesBack("#what_if", "table");

  await further("Drills");
  await comesBack("#drill", ".card");
  await click("Show me");
  await comesBack("#drill", ".marked");

  await click("Friends");
  await upload("#chat-file", "chat.zip");
  await click("I have played it");
  await comesBack("#friends", ".habit");
  assert.equal(await frame.getByLabel("Group chat").count(), 0);
});

scenario.once("shares, links and pictures", { game: DAY }, PHONE, async (player) => {
  const { frame, paste, type, holds, said, click, tile, reload, see, upload, count } = player;
  for (const link of ["https://example.org/games/wordle/", "https://example.org/#game="]) {
    await paste(link);
    await see("#message .warning");
    await holds(DAY);
  }
  await click("Cancel");
  await frame.evaluate((link) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", link);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, "Look: http://localhost/#game=mode=hard+slate:BBBBG&panel=review");
  await holds("mode=hard slate:BBBBG");

  const grid = "\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩";
  await paste(`Wordle 1,812 2/6*${grid}`);
  assert.match(await said(), /Type the word for row 1/);
  await type("crane\nforge\n");
  await holds("mode=hard puzzle=1812 crane:BYBBG forge:GGGGG");
  await paste(`Wordle 1,812 2/6${grid}`); // over the same rows, whose words stay
  await holds("puzzle=1812 crane:BYBBG forge:GGGGG");
  await paste("Wordle 1,813 2/6\n⬛⬛⬛⬛🟩\n🟩🟩🟩🟩🟩");
  await holds("puzzle=1813 ?????:BBBBG ?????:GGGGG");

  await upload("#picture-file", "board.png");
  await holds("crane:BYBBB moist:BGBBG");

  const doubted = () => count(".row:has(.doubted)");
  await upload("#picture-file", "doubtful.png");
  await see("#message", "more to check");
  assert.equal(await doubted(), 2);
  await tile(3, 1).click();
  await reload();
  assert.equal(await doubted(), 2);
  await click("Retype the row");
  await type("crane\n");
  assert.equal(await doubted(), 1);
  await click("It is right");
  assert.equal(await doubted(), 0);
});

scenario.once("keys go only where they are meant", { game: "crane:BYBBG" }, {}, async (player) => {
  const { page, frame, click, holds, type } = player;
  await click("Normal mode");
  await frame.getByRole("radio", { name: /^Hard/ }).check();
  await holds("mode=hard crane:BYBBG");
  await page.keyboard.type("sorte"); // S is not for Strict
  await click("Friends");
  await page.keyboard.press("Enter");
  await frame.getByLabel("Group chat").pressSequentially("hi\n");
  await frame.locator("#friends h2").click();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await holds("mode=hard crane:BYBBG");
  await type("\n");
  await holds("mode=hard crane:BYBBG sorte:BBYBG");
});

scenario.once(
  "practice keeps the day's game, and its own",
  { game: DAY },
  PHONE,
  async (player) => {
    const { page, line, click, further, fill, type, holds, said, reload, bodies, copied } = player;
    const code = `mode=hard practice=${facts.practice}`;
    const accept = async (invitation) => {
      await further("Practice");
      await fill("A friend's code", invitation);
      await click("Play their word");
    };
    await accept(facts.practice); // a bare code knows its mode
    await holds(code);
    line.down = true;
    await type("rainy\n");
    line.down = false;
    await click("Try again");
    await holds(`${code} ${facts.practice_row}`);
    await click("Undo");
    await holds(code);
    await click("More"); // a look elsewhere does not cost the Redo
    await click("Play");
    await click("Redo");
    await holds(`${code} ${facts.practice_row}`);
    assert.ok(page.url().endsWith(`#game=${code.replace(" ", "+")}&panel=board`));

    await further("Practice");
    const invitation = await copied("Copy the code");
    assert.equal(invitation, `Wordle practice ${facts.practice} (hard mode)`);
    await click("Back to my game");
    await holds(DAY);
    await player.paste(invitation);
    await holds(`${code} ${facts.practice_row}`);
    await click("Review");
    await click("Play");
    assert.deepEqual(named([facts.secret], bodies()), []);

    await click("Give up");
    await click("Show the word");
    await reload();
    assertIncludes(await said(), `The word was ${facts.secret.toUpperCase()}`);
    await click("See the review");
    assert.match(
      await copied("Copy summary"),
      RegExp(`^Wordle practice ${facts.practice} X/6\\*\n`),
    );
  },
);
