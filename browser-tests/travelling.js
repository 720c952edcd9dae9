// Finding things on the land's page, for the tests and the screenshots.

/** Where the middle of a hex such as "C4" is on the screen. */
export async function pointOfHex(page, name) {
  const [column, row] = [name.charCodeAt(0) - "A".charCodeAt(0), Number(name.slice(1)) - 1];
  await page.locator(".hex-map").scrollIntoViewIfNeeded();
  return page.locator(".hexes").evaluate(
    (hexes, at) => {
      const { x, y } = new DOMPoint(...at).matrixTransform(hexes.getScreenCTM());
      return { x, y };
    },
    [column * 90, (2 * row + (column % 2)) * 52],
  );
}

export async function tapHex(page, name) {
  const { x, y } = await pointOfHex(page, name);
  await page.mouse.click(x, y);
}

/** Drags the mouse through these hexes. */
export async function dragOver(page, first, ...rest) {
  const start = await pointOfHex(page, first);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  for (const name of rest) {
    const { x, y } = await pointOfHex(page, name);
    await page.mouse.move(x, y);
  }
  await page.mouse.up();
}

export const see = (within, text) =>
  within.getByText(text).locator("visible=true").first().waitFor();

export const journalOf = (page) => page.getByRole("region", { name: "Journal" });

export const offer = (within, label) =>
  within.getByRole("button", { name: new RegExp(`^${label}`) }).first();

/** Chooses some work on a traveller's card, which may have to be unfolded. */
export async function work(page, name, label) {
  const card = page.getByRole("listitem", { name, exact: true });
  if ((await card.locator("details").getAttribute("open")) === null)
    await card.locator("summary").click();
  await offer(card, label).click();
}

/** Types real dice into the one check that is waiting. Each field is found by its label. */
export async function typeDice(page, fields) {
  const check = page.locator(".check");
  await check.getByText("Type real dice").click();
  for (const [label, faces] of Object.entries(fields)) await check.getByLabel(label).fill(faces);
  await check.getByRole("button", { name: "Enter the dice" }).click();
}
