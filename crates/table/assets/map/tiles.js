// A picture that comes a part at a time, as fog lifts.

import { UNIT, svg } from "./svg.js";

export class Tiles {
  /** @type {Map<string, SVGGElement>} */
  #places = new Map();
  element = svg("svg");

  /**
   * @param {import("api").PictureTile[]} tiles
   * @param {string[]} rows The map, to which they are cropped.
   */
  set(tiles, rows) {
    this.element.setAttribute("width", String((rows[0]?.length ?? 0) * UNIT));
    this.element.setAttribute("height", String(rows.length * UNIT));
    const before = this.#places;
    this.#places = new Map();
    for (const { url, x, y, width } of tiles) {
      const place = before.get(`${x} ${y}`) ?? this.element.appendChild(svg("g"));
      before.delete(`${x} ${y}`);
      this.#places.set(`${x} ${y}`, place);
      if (place.lastElementChild?.getAttribute("href") === url) continue;
      const side = width * UNIT;
      const image = svg("image", { x: x * UNIT, y: y * UNIT, width: side, height: side });
      // The last stays until this has come, or the room would blink at each step.
      image.onload = () => {
        while (image.previousSibling) image.previousSibling.remove();
      };
      place.appendChild(image).setAttribute("href", url);
    }
    for (const place of before.values()) place.remove();
  }
}
