import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Fight, playerOf } from "./fighting.js";
import { PWC, Table, atTable } from "./harness.js";

test(
  "killing the server at random moments loses no acknowledged command, and doubles none",
  atTable(async (table) => {
    const fight = await Fight.start(table, PWC, "Crossroads duel");
    const { id: fighter } = (await fight.state()).fighters[0];
    // Each command leaves its own mark: it gives a fighter the command's number for a name.
    const request = (number, version) => ({
      id: `command ${number}`,
      version,
      command: { do: "gm", change: "edit", fighter, sheet: { name: `Number ${number}` } },
    });
    const post = (body) => table.api("POST", `${fight.path}/commands`, body);
    const first = (await fight.state()).version;
    let acknowledged = 0;
    const next = async () => {
      const { version } = await post(request(acknowledged + 1, first + acknowledged));
      assert.equal(version, first + ++acknowledged);
    };
    await next();

    for (let kills = 0; kills < 50; kills++) {
      const killed = sleep(Math.random() * 60).then(() => table.kill());
      await assert.rejects(async () => {
        for (;;) await next();
      }, TypeError);
      await killed;
      await table.start();

      // The command that was cut off is either wholly there or not there at all.
      const { version, fighters } = await fight.state();
      assert([0, 1].includes(version - first - acknowledged), `${version}, ${acknowledged}`);
      assert.equal(fighters[0].name, `Number ${version - first}`);
      await next();
    }
    const { log } = await table.api("GET", `${fight.path}?lines=1000000`);
    const records = new Set(log.filter(({ kind }) => kind === "gm").map(({ record }) => record));
    assert.equal(records.size, acknowledged);
  }),
);

test("a phone catches up by itself, and a tap made while the server is away counts once", async (context) => {
  // The browser logs each connection that fails, so this test does not ask for a clean console.
  const table = await Table.open();
  context.after(() => table.close());
  const phone = await playerOf(table, PWC, "Pat", "Tarn");
  const fight = await Fight.start(table, PWC, "Cellar swarm");
  await phone.goto(fight.path);
  await fight.shownOn(phone);

  await table.kill();
  await table.start();
  await fight.overrule("give-turn", { fighter: (await fight.fighter("Tarn")).id });
  await fight.send({ do: "orders", side: "foes", auto: "nothing" });
  const { version } = await fight.shownOn(phone);

  await table.kill();
  await phone.locator("button.way").first().tap();
  await table.start();
  await phone.locator(`.fight[data-version="${version + 1}"][aria-busy="false"]`).waitFor();
  assert.equal((await fight.state()).version, version + 1);
});
