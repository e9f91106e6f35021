// No tap does harm, however it is doubled, and whatever else goes wrong meanwhile.
import assert from "node:assert/strict";
import { setTimeout as wait } from "node:timers/promises";

import { settled } from "./hosts.js";
import { IN_CHAT, PHONE, facts, scenario } from "./player.js";

const DAY = "crane:BYBBG moist:BGBBB";

scenario("a double tap is one tap", { game: DAY }, PHONE, async (player) => {
  const { frame, line, button, click, doubleTap, show, holds, text, said, last } = player;
  await click("Hint");
  await doubleTap(button("Nudge me"));
  for (let level = 1; await button(/^Next: /).count(); level++) {
    assert.equal(last("get_hint").level, level);
    await doubleTap(button(/^Next: /));
  }
  assert.match(await said(), /may give the answer away/);
  assert.ok(
    !line.received.some(({ tool, result }) => tool === "best_move" || result.words?.length),
  );

  await show(`practice=${facts.practice}`);
  await doubleTap(button("Choices"));
  await doubleTap(frame.locator("#message .menu button").first());
  const played = await text();
  assert.equal(played.match(/:/g).length, 1);

  await doubleTap(button("Give up"));
  assert.doesNotMatch(await said(), RegExp(facts.secret, "i"));
  await click("Keep playing");
  await click("Give up");
  await click("Show the word");
  assert.ok(await button("Undo").isDisabled());

  await doubleTap(button("My game"));
  await holds(DAY);
  await doubleTap(player.tile(2, 3)); // a tile is made to be tapped twice
  await holds("crane:BYBBG moist:BGGBB");
});

scenario.once(
  "each repair says what it does",
  {},
  PHONE,
  async ({ frame, show, last, click, holds }) => {
    for (const game of [
      "mode=hard crane:BYBBG moulq:BGBBB",
      "crane:GGGGY",
      "crane:BYBBG eerie:YBYBB",
    ]) {
      await show(game);
      const names = await frame.locator("#message .repair").allTextContents();
      assert.deepEqual([...new Set(names)], last("import_game").problems[0].changes);
    }
    const { repairs, changes } = last("import_game").problems[0];
    await click(changes[0]);
    await holds(repairs[0]);
  },
);

/** Numbers from 0 to 1, the same for the same seed. */
const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

scenario(
  "after any taps, closed tabs, failures and late replies, the board is true and can be got back",
  { game: DAY },
  PHONE,
  async (player) => {
    const { page, frame, line, reload, reopen, text, button, click, doubleTap, shown } = player;
    const random = seeded(Number(process.env.SEED ?? 2026));
    const pick = (list) => list[Math.floor(random() * list.length)];
    const tap = (selector) =>
      frame.evaluate(
        ([selector, chance]) => {
          const usable = (node) => node.checkVisibility() && !node.disabled;
          const nodes = [...document.querySelectorAll(selector)].filter(usable);
          taps.last = null;
          nodes[Math.floor(chance * nodes.length)]?.click();
        },
        [selector, random()],
      );
    const TOOLS = "#tools button:not(:nth-child(4)), #message button"; // no file chooser
    const games = () => frame.evaluate(() => [game.text, slots.daily.now, slots.practice.now]);
    const keeps = (leave) => async () => {
      await settled(frame);
      const before = await games();
      await leave();
      assert.deepEqual(await games(), before);
    };
    const moves = {
      tile: () => tap("#grid button"),
      tool: () => tap(TOOLS),
      section: () => tap("nav button:not(:nth-child(2))"),
      word: async () => {
        await tap("nav :first-child");
        await frame.focus("#grid");
        await page.keyboard.type(`${pick(["fuzzy", "horde", "qqqqq"])}\n`);
      },
      erase: () => tap("#keyboard [aria-label=Backspace]"),
      practise: () => frame.evaluate(() => void practice.start("board")),
      double: async () => {
        await tap("nav :first-child");
        await settled(frame);
        const targets = await frame.locator(TOOLS).and(frame.locator(":enabled")).all();
        await doubleTap(pick(targets));
      },
      fail: () => (line.down = !line.down && random() < 0.7),
      delay: () => {
        const pauses = seeded(1 + Math.floor(random() * 1e6)); // so that replies overtake each other
        line.delay = line.delay ? null : () => wait(150 * pauses());
      },
      back: async () => {
        const at = () => navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument;
        if (!IN_CHAT && (await frame.evaluate(at))) await keeps(() => page.goBack())();
      },
      reload: keeps(reload),
      close: keeps(reopen),
    };
    const names = [...Object.keys(moves), "tile", "tool", "tool", "word"];

    await frame.evaluate(() => slots.daily.forget(() => true)); // so that Undo ends at this game
    for (let round = 0; round < 2; round++) {
      const made = names
        .map((name) => [random(), name])
        .sort(([a], [b]) => a - b)
        .map(([, name]) => name);
      for (const name of made) await moves[name](); // without waiting for the replies
      await settled(frame);
      const why = `after ${made.join(", ")}`;
      const figures = () =>
        tap("nav :first-child")
          .then(() => settled(frame))
          .then(() => shown("#standing"));
      const [before, failed] = [await figures(), line.down];
      Object.assign(line, { down: false, delay: null });
      await reload();
      if (!failed) assert.equal(await figures(), before, why);
      if (await button("My game").count()) await click("My game");
      while ((await text()) !== DAY) {
        assert.ok(
          await button("Undo").isEnabled(),
          `lost ${why}, at ${JSON.stringify(await games())}`,
        );
        await click("Undo");
      }
    }
  },
);
