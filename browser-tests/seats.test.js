// Getting a seat back when the cookie is gone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight } from "./fighting.js";
import { PHONE, PWC, atTable, checkAccessible } from "./harness.js";
import { Lag } from "./network.js";

const NAME = "<b>Ann</b> `<img src=x>` & co";

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const codeOn = (phone) => phone.locator(".seat-code").textContent();
const requests = (gm) => gm.getByRole("region", { name: "Requests for a seat" });
const card = (gm, code) => requests(gm).getByRole("alert").filter({ hasText: code });

/** Seats a player whose browser then knows nothing of it, and gives the invitation. */
async function seat(table) {
  const { invitation } = await table.api("GET", `${PWC}/links`);
  await table.api("POST", "/join", { invitation: invitation.secret, name: NAME });
  return invitation.link;
}

async function returning(table, link) {
  const phone = await table.visitor(PHONE);
  await phone.goto(link);
  await phone.getByLabel("Your name").fill(NAME);
  await press(phone, "Join the table");
  await phone.getByRole("heading", { name: `${NAME} is at this table already` }).waitFor();
  return phone;
}

/** Chromium logs each refusal as an error. */
function forgiveRefusals(table) {
  table.errors = table.errors.filter((error) => !error.startsWith("Failed to load resource"));
}

test(
  "one tap of the GM's gives a seat back, to the right one of two askers",
  atTable(async (table) => {
    const link = await seat(table);
    const gm = await table.gm();
    await gm.goto(PWC);
    await press(gm, "Invite players");
    const [impostor, ann] = [await returning(table, link), await returning(table, link)];
    await press(impostor, "Ask for my seat back");
    (await Lag.on(ann, 0)).drops = 1;
    await press(ann, "Ask for my seat back");
    const [wrong, right] = [await codeOn(impostor), await codeOn(ann)];
    await ann.reload();
    assert.equal(await codeOn(ann), right);

    await card(gm, right).getByText(NAME).waitFor();
    assert.deepEqual(await requests(gm).locator(".seat-code").allTextContents(), [wrong, right]);
    for (const page of [gm, ann]) await checkAccessible(page);
    // The invitation's dialog is still open, and must not be in the way.
    await press(card(gm, right), "Allow");
    await ann.waitForURL(`**${PWC}`);
    const you = await (await ann.request.get(`/api${PWC}`)).json();
    assert.equal(you.you.name, NAME);
    await impostor.getByText(`The GM did not let you in as ${NAME}`).waitFor();
    assert.deepEqual(await impostor.context().cookies(), []);
    await requests(gm).waitFor({ state: "detached" });
    forgiveRefusals(table);
  }),
);

test(
  "a request can be refused, withdrawn, lost in a restart or revoked, on any of the GM's pages",
  atTable(async (table) => {
    const phone = await returning(table, await seat(table));
    const ask = async () => {
      await press(phone, "Ask for my seat back");
      return codeOn(phone);
    };
    const first = await ask();
    const gm = await table.gm();
    const fight = await table.api("POST", `${PWC}/fights`, { encounter: 5 });
    await gm.goto(`${PWC}/fights/${fight.id}`);
    await press(card(gm, first), "Refuse");
    await phone.getByText("The GM did not let you in").waitFor();

    await gm.goto(`${PWC}/rules`);
    await card(gm, await ask()).waitFor();
    await press(phone, "Stop asking");
    await requests(gm).waitFor({ state: "detached" });

    await press(phone, "Join the table");
    await card(gm, await ask()).waitFor();
    await table.kill();
    await table.start();
    await phone.getByText("has lapsed").waitFor();
    await requests(gm).waitFor({ state: "detached" });

    await card(gm, await ask()).waitFor();
    await table.api("POST", `${PWC}/invitation`);
    await phone.getByRole("heading", { name: "You need a link" }).waitFor();
    await requests(gm).waitFor({ state: "detached" });
    forgiveRefusals(table);
  }),
);

test(
  "after a restart the GM sees who is not here yet, and a regained seat opens the fight in play",
  atTable(async (table) => {
    const link = await seat(table);
    const fight = await Fight.start(table, PWC, "Bridge ambush");
    await table.kill();
    await table.start();
    const gm = await table.gm();
    await gm.goto("/");
    await gm.getByRole("link", { name: "Resume Bridge ambush" }).click();
    await gm.waitForURL(`**${fight.path}`);
    await gm.goto(PWC);
    await press(gm, "Invite players");
    await gm.getByText(`Not here yet: ${NAME}.`).waitFor();

    const phone = await returning(table, link);
    await press(phone, "Ask for my seat back");
    await press(card(gm, await codeOn(phone)), "Allow");
    await phone.waitForURL(`**${fight.path}`);
    await gm.getByRole("dialog").locator(".badge").getByText(NAME).waitFor();
    assert.equal(await gm.getByText("Not here yet").count(), 0);
    forgiveRefusals(table);
  }),
);
