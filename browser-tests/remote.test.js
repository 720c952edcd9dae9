// Distant players, through a real HTTPS proxy.

import assert from "node:assert/strict";
import { test } from "node:test";

import { caddy, freePort } from "./caddy.js";
import { DESKTOP, PHONE, PWC, Table } from "./harness.js";

const NAME = "<img src=x onerror=alert(1)> Zoë";
const TRUSTING = { ignoreHTTPSErrors: true };

test("a GM and a phone play through Caddy, and ride out a restart", async (context) => {
  const port = await freePort();
  const origin = `https://table.test:${port}`;
  const table = await Table.open({
    flags: ["--public-url", origin],
    browserFlags: ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"],
  });
  context.after(() => table.close());
  await caddy(context, ["table.test", "other.test"], port, table.origin);
  const cookies = async (page) =>
    (await page.context().cookies()).map(({ domain, secure }) => ({ domain, secure }));

  // One GM is at the computer itself, by plain HTTP, and another comes through the proxy.
  const near = await table.gm();
  const far = await table.visitor({ ...DESKTOP, ...TRUSTING });
  await far.goto(origin + new URL(table.gmLink).pathname);
  for (const gm of [near, far]) {
    await gm.goto(new URL(PWC, gm.url()).href);
    await gm.getByRole("button", { name: "Invite players" }).click();
    const link = await gm.getByLabel("Link", { exact: true }).inputValue();
    assert(link.startsWith(`${origin}/join/`), link);
  }

  const phone = await table.player(PWC, NAME, { ...PHONE, ...TRUSTING });
  assert.equal(phone.url(), origin + PWC);
  for (const gm of [near, far]) await gm.getByRole("dialog").getByText(NAME).waitFor();
  assert.deepEqual(await cookies(near), [{ domain: "127.0.0.1", secure: false }]);
  for (const page of [far, phone])
    assert.deepEqual(await cookies(page), [{ domain: "table.test", secure: true }]);
  await table.api("PATCH", `${PWC}/documents/1`, { body: { name: "Tarn the Far" } });
  await phone.getByText("Tarn the Far").first().waitFor();
  assert.deepEqual(table.errors, []);

  const lost = await table.visitor(TRUSTING);
  const refusal = await lost.goto(`https://other.test:${port}${new URL(table.gmLink).pathname}`);
  assert.equal(refusal.status(), 403);
  assert.deepEqual(await cookies(lost), []);
  await lost.close();
  table.errors = [];

  // While the table is away, the proxy answers in its place.
  await table.kill();
  await phone.getByText("Reconnecting to the table").waitFor();
  const turnedAway = phone.waitForResponse(
    (it) => it.status() === 502 && it.request().method() === "POST",
  );
  const rolled = phone.evaluate(async () => {
    const { api } = await import("/assets/app/api.js");
    return (await api("POST", "rolls", { body: { dice: "d6" } })).who;
  });
  await turnedAway;
  await table.start();
  assert.equal(await rolled, NAME);
  await table.api("PATCH", `${PWC}/documents/1`, { body: { name: "Tarn the Returned" } });
  await phone.getByText("Tarn the Returned").first().waitFor();
  assert.deepEqual(
    table.errors.filter((error) => !error.startsWith("Failed to load resource")),
    [],
  );
});
