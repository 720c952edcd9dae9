// Where the screens have to say what the rules do.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, encounterOf } from "./fighting.js";
import { ACID, PHONE, atTable, checkAccessible } from "./harness.js";

test(
  "a mob over the limit is split in one tap, and real dice say which faces succeed",
  atTable(async (table) => {
    const foes = [
      { name: "Chief", presence: 2 },
      { use: "gnoll", name: "Pack", mob: 11, commander: "Chief" },
    ];
    const { id } = await encounterOf(table, ACID, { name: "Raid", first: "foes", foes });
    const gm = await table.gm(PHONE);
    await gm.goto(`${ACID}/encounters/${id}`);
    const warning = gm.getByText("Chief can command 10 figures, not 11");
    await warning.waitFor();
    await checkAccessible(gm);
    await gm.getByRole("button", { name: "Split Pack" }).tap();
    await warning.waitFor({ state: "detached" });

    const fight = await Fight.start(table, ACID, "Raid");
    const [chief, pack, rest] = await Promise.all(
      ["Chief", "Pack", "Pack (the rest)"].map((name) => fight.fighter(name)),
    );
    assert.deepEqual([pack.figures[0].now, pack.commander], [10, chief.id]);
    assert.deepEqual([rest.figures[0].now, rest.commander], [1, null]);

    await fight.send({ do: "orders", side: "foes", by_hand: true });
    await fight.send({ do: "choose", offer: "improvise/presence" });
    await gm.goto(fight.path);
    await gm.getByText("A die succeeds on 7 or more.").waitFor();
    await gm.getByLabel("Or the faces").fill("0 6");
    const { log } = await fight.after(gm, () => gm.getByLabel("Or the faces").press("Enter"));
    assert(log.some(({ dice }) => String(dice?.faces) === "10,6"));
  }),
);
