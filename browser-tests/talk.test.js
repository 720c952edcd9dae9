// Chat, handouts, and the call to take a turn.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, named, playerOf } from "./fighting.js";
import { PWC, atTable, checkAccessible } from "./harness.js";

const MARKUP = '<img src=x onerror="alert(1)"> `b` & <b>bold</b>';

const openChat = (page) => named(page, "Chat and handouts").locator("visible=true").click();
const messages = (page) => page.locator(".message");
const unread = (page) =>
  page.locator("#talk-button").evaluate((it) => getComputedStyle(it, "::after").content);

async function say(page, text) {
  await page.getByLabel("Message", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
  await page.locator(".sending").waitFor({ state: "detached" });
}

test(
  "messages, whispers and rolls reach the right people, as text",
  atTable(async (table) => {
    const [ann, bo] = [await table.player(PWC, "Ann"), await table.player(PWC, "<i>Bo</i>")];
    const gm = await table.gm();
    await gm.goto(PWC);
    await openChat(gm);
    await gm.getByText("Nothing has been said").waitFor();
    await openChat(ann);

    await say(ann, MARKUP);
    await bo.locator(".toast").getByText(`Ann: ${MARKUP}`, { exact: true }).waitFor();
    assert.equal(await unread(bo), '"1"');
    await named(bo, "Reply").click();
    assert.equal(await messages(bo).locator(".prose").textContent(), MARKUP);
    assert.equal(await unread(bo), "none");

    await bo.getByLabel("Who reads it").selectOption("Whisper to Ann");
    await say(bo, "psst");
    await say(gm, "/r 3d1[<u>fire</u>] + {2,5}kh1 # to burn");
    await messages(ann).locator(".total").getByText("8").waitFor();
    assert.match(await messages(ann).nth(1).textContent(), /^<i>Bo<\/i> to Ann.*psstWhisper back$/);
    assert.match(await messages(ann).nth(2).textContent(), /\[<u>fire<\/u>\].*# to burn/);
    await messages(gm).locator(".total").waitFor();
    assert.equal(await messages(gm).count(), 2);
    assert.equal(await ann.locator(".messages :is(img, i, u, .prose b)").count(), 0);
    for (const page of [gm, ann]) await checkAccessible(page);

    await named(gm, "More for Ann’s message").click();
    await named(gm, "Delete").click();
    await ann.getByText(MARKUP).waitFor({ state: "detached" });

    // A mistyped whisper is not sent to all, and what was typed outlasts a reload.
    await ann.getByLabel("Message", { exact: true }).fill("/w Nobody a secret");
    await named(ann, "Send").click();
    await ann.getByRole("alert").getByText("Nobody here has that name").waitFor();
    await ann.reload();
    await openChat(ann);
    assert.equal(
      await ann.getByLabel("Message", { exact: true }).inputValue(),
      "/w Nobody a secret",
    );
    assert.match(table.errors.pop(), /status of 400/);

    // The first one's reply never comes, a second follows it, and the page is reloaded.
    await ann.route("**/messages", (route) =>
      route.request().method() === "POST" ? route.fetch() : route.continue(),
    );
    for (const text of ["once", "twice"]) {
      await ann.getByLabel("Message", { exact: true }).fill(text);
      await ann.keyboard.press("Enter");
    }
    await messages(gm).getByText("once").waitFor();
    await ann.goto("about:blank");
    await ann.unrouteAll({ behavior: "ignoreErrors" });
    await ann.goto(PWC);
    await messages(gm).getByText("twice").waitFor();
    const said = (await table.api("GET", `${PWC}/messages`)).messages;
    assert.deepEqual(
      said.map(({ text }) => text),
      ["", "once", "twice"],
    );
    await openChat(ann);
    await ann.getByLabel("Message", { exact: true }).fill("Half typed");

    await named(ann, "Dice").click();
    assert.equal(await ann.locator("#talk").isVisible(), false);
    await say(bo, "and you?");
    await named(ann, "Reply").click();
    assert.equal(
      await ann.locator(".composer option:checked").textContent(),
      "Whisper to <i>Bo</i>",
    );
  }),
);

test(
  "a handout opens once for those who are shown it, and can be taken back",
  atTable(async (table) => {
    const [ann, bo] = [await table.player(PWC, "Ann"), await table.player(PWC, "Bo")];
    const gm = await table.gm();
    await gm.goto(PWC);
    await openChat(gm);
    await named(gm, "Handouts").click();
    await named(gm, "New handout").click();
    await gm.getByLabel("Title").fill("<b>A letter</b>");
    await gm.getByLabel("Text").fill(`Come alone.\n${MARKUP}`);
    const chooser = gm.waitForEvent("filechooser");
    await named(gm, "Add a picture").click();
    await (await chooser).setFiles("docs/images/phone.png");
    await gm.getByAltText("Its picture").waitFor();
    await checkAccessible(gm);
    await named(gm, "Save").click();

    const show = () => named(gm, "Show <b>A letter</b>").click();
    await show();
    await gm.getByLabel("Ann").check();
    await named(gm, "Show to these").click();
    const read = (page) => page.getByRole("dialog", { name: "<b>A letter</b>" });
    assert.equal(await read(ann).locator(".prose").textContent(), `Come alone.\n${MARKUP}`);
    await read(ann)
      .getByRole("img")
      .evaluate((picture) => picture.decode());
    await gm.getByText("Shown to Ann").waitFor();
    await checkAccessible(ann);
    await ann.reload();
    for (const page of [ann, bo]) {
      await openChat(page);
      await named(page, "Handouts").click();
    }
    await ann.locator(".handout").waitFor();
    assert.deepEqual([await read(ann).count(), await bo.locator(".handout").count()], [0, 0]);

    // Bo is away when it is shown to everyone.
    await bo.goto("about:blank");
    await show();
    await named(gm, "Show to everyone").click();
    await gm.getByText("Shown to everyone").waitFor();
    await bo.goto(PWC);
    await read(bo).getByText("Come alone").waitFor();
    await show();
    await named(gm, "Take it back").click();
    await read(bo).getByText("The GM has taken this back.").waitFor();
  }),
);

test(
  "a phone buzzes and chimes when its turn comes, even out of view, unless that is switched off",
  atTable(async (table) => {
    const ann = await playerOf(table, PWC, "Ann", "Tarn");
    await ann.addInitScript(() => {
      window.alerts = { buzzes: 0, notes: 0 };
      navigator.vibrate = () => ++window.alerts.buzzes;
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (at) {
        window.alerts.notes++;
        start.call(this, at);
      };
    });
    const encounter = { first: "foes", surprised: "nobody", foes: [{ use: "brute" }] };
    const fight = await Fight.start(table, PWC, encounter);
    const [tarn, mira] = [await fight.fighter("Tarn"), await fight.fighter("Mira")];
    await fight.overrule("give-turn", { fighter: mira.id });
    await ann.waitForURL(`**${fight.path}`);
    await fight.shownOn(ann);
    await named(ann, "Standing orders").click();
    const alertsAfterATurn = async () => {
      for (const { id } of [tarn, mira]) {
        await fight.overrule("give-turn", { fighter: id });
        await fight.shownOn(ann);
      }
      return ann.evaluate(() => window.alerts);
    };
    await ann.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    assert.deepEqual(await alertsAfterATurn(), { buzzes: 1, notes: 2 });
    await ann.getByLabel("Buzz and chime on my turn").uncheck();
    assert.deepEqual(await alertsAfterATurn(), { buzzes: 1, notes: 2 });
  }),
);

test(
  "an open chat answers a whisper with one, and a phone says when it is offline",
  atTable(async (table) => {
    const ann = await table.player(PWC, "Ann");
    await openChat(ann);
    await table.api("POST", `${PWC}/messages`, { text: "/w Ann you smell smoke" });
    await named(ann, "Whisper back").click();
    await say(ann, "Where?");
    await messages(ann)
      .filter({ hasText: /^Ann to GM.*Where\?$/ })
      .waitFor();

    await ann.context().setOffline(true);
    await ann.getByText("Reconnecting to the table").waitFor({ timeout: 10_000 });
    await ann.context().setOffline(false);
    await ann.locator(".connection-lost").waitFor({ state: "detached" });
    table.errors = table.errors.filter((error) => !error.includes("ERR_INTERNET_DISCONNECTED"));
  }),
);
