// Nothing that it shows is stale, or at odds with anything else.
import assert from "node:assert/strict";

import { settled } from "./hosts.js";
import { PHONE, assertIncludes, facts, scenario } from "./player.js";

const TRAPPED = "mode=hard slate:BBYYB catch:BGGGG match:BGGGG patch:BGGGG batch:BGGGG hatch:BGGGG";

scenario.once("a plan is kept, and follows the mode", { panel: "plan" }, PHONE, async (player) => {
  const { line, fill, click, further, pick, shown, last, copied, reload, inspect } = player;
  await further("Settings");
  await pick(/^The classic/);
  await further("Opening plan");
  await fill("Your opener", "adieu");
  await click("Make a plan");
  const normal = last("plan_opening");
  assertIncludes(await shown("#plan"), `After ADIEU, play ${normal.second.toUpperCase()}`);
  assert.match(await copied("Copy the sheet"), /normal mode/i);

  await further("Settings");
  await pick(/^Hard/);
  line.down = true;
  await further("Opening plan");
  assert.doesNotMatch(await shown("#plan"), RegExp(normal.second, "i"));
  line.down = false;
  await reload();
  const hard = last("plan_opening");
  assert.equal(hard.mode, "hard");
  assertIncludes(await shown("#plan"), `After ADIEU, play ${hard.second.toUpperCase()}`);
  const sheet = await copied("Copy the sheet");
  for (const part of [/hard mode/i, /first rule/i, /ADIEU/]) assert.match(sheet, part);
  await inspect("the plan");
});

scenario.once("a refused chat shows no league", { panel: "friends" }, PHONE, async (player) => {
  const { upload, click, fill, count, shown, last } = player;
  await upload("#chat-file", "chat.zip");
  assert.equal(await count("#friends table"), 1);
  await click("Change the chat");
  await fill("Group chat", "milk 2\neggs 6");
  await click("Compare them");
  assertIncludes(await shown("#friends [role=alert]"), last("read_shares").error);
  assert.equal(await count("#friends table"), 0);
  await click("Back to the last chat");
  assert.equal(await count("#friends table"), 1);
});

scenario.once(
  "a game that cannot be opened shows no other's review",
  { game: "crane:GGGGG" },
  PHONE,
  async (player) => {
    const { line, show, shown, click, holds, count } = player;
    line.down = true;
    await show("slate:GGGGG", "review");
    assert.deepEqual([await count("#review [role=alert]"), await count(".verdict")], [1, 0]);
    line.down = false;
    await click("Try again");
    await holds("slate:GGGGG");
    await show("no game", "board");
    assertIncludes(await shown("#message"), player.last("import_game").error);
    await click("Go on without it");
    await holds("slate:GGGGG");
  },
);

scenario("a hung request is owned up to", { game: "crane:BYBBG" }, PHONE, async (player) => {
  const { page, frame, line, shown, button, holds, text, show, click } = player;
  const hang = () => (line.delay = () => new Promise(() => {}));
  const typeBlind = (keys) => frame.focus("#grid").then(() => page.keyboard.type(keys));
  await frame.evaluate(() => (requests.slowAfter = 200));
  hang();
  await typeBlind("fuzzy\nvivid\n"); // the keys still work
  await button("Try again").waitFor();
  assert.doesNotMatch(await shown("#standing"), /\d/);
  line.delay = null;
  await click("Try again");
  await holds("crane:BYBBG fuzzy:BBBBB vivid:BBBBB");
  assert.match(await shown("#standing"), /^\d+\s+words left/);

  await show(`practice=${facts.practice}`);
  const before = await text();
  hang();
  await typeBlind("rainy\n");
  await button("Cancel").waitFor();
  line.delay = null;
  await click("Cancel");
  await holds(before);
  await typeBlind("\n");
  await holds(`${before} ${facts.practice_row}`);
});

scenario.once(
  "practice has a mode of its own",
  { game: "pool=all fuzzy:BBBBB" },
  PHONE,
  async (player) => {
    const { further, pick, click, fill, text, holds, shown, last } = player;
    await further("Practice");
    await fill("A friend's code", facts.practice.slice(0, -1));
    await click("Play their word");
    assert.equal(last("practice").code, "practice_code_damaged");
    assertIncludes(await shown("#practice [role=alert]"), last("practice").error);

    await pick("Hard");
    await click("Start a practice game");
    assert.match(await text(), /^mode=hard pool=all practice=\w+$/);
    await click("My game");
    await holds("pool=all fuzzy:BBBBB");
  },
);

scenario(
  "what if agrees with the review",
  { game: TRAPPED, panel: "review" },
  PHONE,
  async (player) => {
    const { frame, fill, click, further, pick, shown, last, show } = player;
    await fill("The answer", "zatch");
    await click("Review it");
    assert.equal(last("import_game").code, "answer_not_accepted");
    await fill("The answer", "watch");
    await click("Review it");

    const { lesson_row, lesson_word, rows, your_line } = last("rate_game");
    const figures = await frame.locator("#review .figures b").allTextContents();
    const [par, choices, luck, score] = figures.map((each) =>
      Math.round(100 * each.replace("−", "-")),
    );
    assert.equal(par + choices + luck, score);
    assert.equal(rows[lesson_row - 1].win_before, 1);

    await further("What if");
    await pick(rows[lesson_row - 1].word.toUpperCase());
    const second = your_line[1].slice(0, 5);
    await fill("Word", lesson_word);
    await fill("Against", second);
    await click("Compare");
    const chances = frame
      .getByRole("row", { name: /^Win chance, with the safest/ })
      .getByRole("cell");
    assert.equal(await chances.first().innerText(), "100%");
    const told = await shown("#what_if");
    assertIncludes(told, `${lesson_word.toUpperCase()}: solved`);
    assertIncludes(told, `${second.toUpperCase()}: solved in ${your_line.length}`);

    await show(TRAPPED.split(" ", 6).join(" "));
    await settled(frame);
    assert.match(await shown("#standing"), /Last\s+row$/);
  },
);
