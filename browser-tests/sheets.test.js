// A fight and the party's sheets.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, named } from "./fighting.js";
import { PHONE, PWC, atTable, checkAccessible } from "./harness.js";

test(
  "the GM brings in a latecomer, gives gear, reads what Finish writes, and undoes it",
  atTable(async (table) => {
    const gm = await table.gm();
    const fight = await Fight.start(table, PWC, { name: "Lane", foes: [{ name: "Raider" }] });
    const body = { name: "Wren", items: ["bomb", "apple"] };
    const wren = await table.api("POST", `${PWC}/documents`, { kind: "character", body });
    const sheet = `${PWC}/documents/${wren.id}`;
    await gm.goto(fight.path);
    await named(gm, "GM's tools").click();
    await named(gm, "Bring in one of the party").click();
    await fight.after(gm, () => named(gm, "Add Wren").click());
    await fight.after(gm, () => table.api("PATCH", sheet, { body: { wounds: 1 } }));
    await gm.locator(".log").getByText("Wren's sheet changes: hearts to 2").waitFor();

    const { id } = await fight.fighter("Wren");
    await fight.overrule("edit", { fighter: id, sheet: { weapons: ["sword"] } });
    await fight.overrule("end", { ending: "heroes" });
    await gm
      .getByRole("region", { name: /^Finishing writes/ })
      .getByText("Gains Sword")
      .waitFor();
    await checkAccessible(gm);
    const phone = await table.gm(PHONE);
    await phone.goto(`${PWC}/party/${wren.id}`);
    await phone.getByText("What a fight costs").waitFor();
    await named(gm, "Finish and update the sheets").click();
    await phone.getByText("What a fight costs").waitFor({ state: "detached" });
    await gm.getByRole("region", { name: "Written on the sheets" }).waitFor();
    for (const tool of ["GM's tools", "Undo", "Redo"])
      assert.equal(await named(gm, tool).count(), 0);
    assert.equal(await gm.getByText("Foes play themselves").count(), 0);
    assert.equal((await table.api("GET", sheet)).body.weapons[0].name, "Sword");

    await named(gm, "Undo Finish").click();
    await named(gm, "GM's tools").waitFor();
    assert.equal((await table.api("GET", sheet)).body.weapons, undefined);
  }),
);
