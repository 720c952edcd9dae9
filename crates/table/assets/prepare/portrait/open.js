// Opening a file as a picture, unless it is none or would swamp the device.

import { h } from "../../app/dom.js";
import { measure } from "./measure.js";

const MAX_MEGABYTES = 40;
/** Room for a phone's 50 million, which take 200 MB while they are open. */
const [MAX_MEGAPIXELS, LONGEST_SIDE] = [64, 16_384];
/** Past so many pixels, a file with this many to each byte is a trap and not a photograph. */
const [HARMLESS_PIXELS, MAX_PIXELS_PER_BYTE] = [16e6, 100];
/** The longest side of the copy that is cropped. */
const WORKING_SIDE = 2048;
const DAMAGED = "That picture is damaged, or this browser cannot open it. Try another.";

/** Its message is for the user. */
export class BadPicture extends Error {}

/**
 * Gives a copy of modest size, turned upright as its camera says.
 * @param {File} file
 */
export async function openPicture(file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20)
    throw new BadPicture(`That file is over ${MAX_MEGABYTES} MB. Choose a smaller picture.`);
  const size = await file
    .arrayBuffer()
    .then((bytes) => measure(new DataView(bytes)))
    .catch(damaged);
  if (!size)
    throw new BadPicture("That is not a picture that will do. Choose a PNG, JPEG, WebP or GIF.");
  const pixels = size[0] * size[1];
  const most = Math.max(HARMLESS_PIXELS, file.size * MAX_PIXELS_PER_BYTE);
  if (Math.max(...size) > LONGEST_SIDE || pixels > Math.min(most, MAX_MEGAPIXELS * 1e6)) {
    const words = size.map((side) => side.toLocaleString("en")).join(" by ");
    throw new BadPicture(
      `That picture is ${words} pixels, which is too many. Save a smaller copy.`,
    );
  }
  return shrunk(await createImageBitmap(file).catch(damaged));
}

/** @returns {never} */
function damaged() {
  throw new BadPicture(DAMAGED);
}

/** @param {ImageBitmap} whole It is closed. */
function shrunk(whole) {
  const scale = Math.min(1, WORKING_SIDE / Math.max(whole.width, whole.height));
  const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side * scale));
  const copy = h("canvas", { width, height });
  const context = copy.getContext("2d") ?? damaged();
  // eslint-disable-next-line baseline/scripts -- Without it, the picture is only a little rougher.
  context.imageSmoothingQuality = "high";
  context.drawImage(whole, 0, 0, width, height);
  whole.close();
  return copy;
}
