// Which address the invitation has. The file runs itself again in a network namespace of its own,
// where it can make up a laptop's interfaces.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { PHONE, PWC, Table, checkAccessible } from "./harness.js";

const UNSHARE = ["--user", "--map-root-user", "--net"];
const INSIDE = "--in-namespace";

/** A stopped bridge, a running one in the homeliest range, and Wi-Fi with the default route. */
const LAPTOP = `
  link set lo up
  link add virbr0 type bridge
  link add unplugged master virbr0 type veth peer name guest
  address add 192.168.122.1/24 dev virbr0
  link set virbr0 up
  link add wlan0 type veth peer name vmnet1
  address add 192.168.56.1/24 dev vmnet1
  address add 172.20.1.5/24 dev wlan0
  link set vmnet1 up
  link set wlan0 up
  route add default dev wlan0`;

async function makeLaptop() {
  execFileSync("ip", ["-batch", "-"], { input: LAPTOP.trim() });
  // The kernel takes up to a second to see which of them have a carrier.
  const state = (name) => JSON.parse(execFileSync("ip", ["-j", "link", "show", name]))[0].operstate;
  for (let tries = 0; `${["virbr0", "wlan0", "vmnet1"].map(state)}` !== "DOWN,UP,UP"; tries++) {
    assert(tries < 200, "The interfaces did not settle.");
    await sleep(50);
  }
}

async function invitations(context) {
  await makeLaptop();
  const table = await Table.open({ flags: ["--lan"], browserFlags: ["--no-proxy-server"] });
  context.after(() => table.close());
  const gm = await table.gm();
  await gm.goto(PWC);
  const invite = () => gm.getByRole("button", { name: "Invite players" }).click();
  const address = gm.getByRole("combobox", { name: "Address" });
  const link = async () => new URL(await gm.getByLabel("Link", { exact: true }).inputValue());
  const code = async () => {
    const response = await gm.request.get(await gm.locator("img.qr").getAttribute("src"));
    assert(response.ok());
    return response.text();
  };

  await invite();
  assert.equal((await link()).hostname, "172.20.1.5");
  assert.deepEqual(await address.locator("option").allTextContents(), [
    "172.20.1.5 (wlan0)",
    "192.168.56.1 (vmnet1)",
  ]);
  await checkAccessible(gm);
  const usual = await code();
  await address.selectOption("192.168.56.1 (vmnet1)");
  assert.notEqual(await code(), usual);

  // The choice is kept, and a phone can join by it.
  await gm.reload();
  await invite();
  const other = await link();
  assert.equal(other.hostname, "192.168.56.1");
  const phone = await table.visitor(PHONE);
  await phone.goto(other.href);
  await phone.getByLabel("Your name").fill("Ann");
  await phone.getByRole("button", { name: "Join the table" }).click();
  await phone.waitForURL(other.origin + PWC);
  assert.deepEqual(table.errors, []);
}

const TITLE = "the invitation has the default route's address, and offers the others that are up";

if (process.argv.includes(INSIDE)) test(TITLE, invitations);
else {
  const trial = spawnSync("unshare", [...UNSHARE, "ip", "link", "add", "type", "veth"]);
  test(TITLE, { skip: trial.status !== 0 && "no network namespace can be made here" }, () => {
    const again = [...UNSHARE, process.execPath, fileURLToPath(import.meta.url), INSIDE];
    // With this set, it would report in the form that is meant for Node's own runner.
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
    const { status, stdout, stderr } = spawnSync("unshare", again, { env, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
  });
}
