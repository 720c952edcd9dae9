// An encounter's map, in small.

import { h, icon, svg } from "../app/dom.js";
import { drawScene } from "../map/scene.js";
import { UNIT } from "../map/svg.js";
import { drawTerrain } from "../map/terrain.js";
import { url } from "../app/api.js";
import { sceneOf } from "./encounter/scenario.js";

/** @import { CampaignDocument, Ground, Staging } from "api" */
/** @import { Keys } from "../app/forms.js" */

/** @param {Keys} body */
export function rowsOf({ map }) {
  return String(map ?? "")
    .split(/\s+/)
    .filter(Boolean);
}

/** @param {Staging | null} [staging] */
export function pictureOf(staging) {
  const picture = staging?.picture;
  if (!picture) return undefined;
  return { ...picture, url: url("GET", "pictures/{key}", { path: { key: picture.key } }) };
}

/** @param {CampaignDocument} encounter */
export function thumbnail({ body, staging, revision }) {
  const rows = rowsOf(body);
  if (rows.length === 0)
    return h(
      "div",
      { class: "thumbnail banner" },
      h("span", { class: "eyebrow" }, icon("swords"), " No map"),
    );
  const ground = /** @type {Ground | undefined} */ (body.ground);
  const viewBox = `0 0 ${rows[0].length * UNIT} ${rows.length * UNIT}`;
  const frame = { viewBox, preserveAspectRatio: "xMidYMid slice", "aria-hidden": true };
  const drawing = svg(
    "svg",
    frame,
    drawTerrain(rows, pictureOf(staging), false, ground),
    drawScene({ ...sceneOf(body), zones: [] }),
  );
  return h("div", { key: revision, keep: true, class: "thumbnail map" }, drawing);
}
