// Picture files for the tests: honest ones drawn by a browser, and headers that lie.

import { crc32, deflateSync } from "node:zlib";

/** A file for Playwright to choose. */
export const fileOf = (name, buffer, mimeType = "image/png") => ({ name, mimeType, buffer });

/** Upright stripes of these colours, each 200 pixels square. */
export async function stripes(page, colours, type = "image/png") {
  const address = await page.evaluate(
    ([colours, type]) => {
      const canvas = document.createElement("canvas");
      Object.assign(canvas, { width: colours.length * 200, height: 200 });
      const context = canvas.getContext("2d");
      colours.forEach((colour, at) => {
        context.fillStyle = colour;
        context.fillRect(at * 200, 0, 200, 200);
      });
      return canvas.toDataURL(type);
    },
    [colours, type],
  );
  return Buffer.from(address.split(",")[1], "base64");
}

/** The same JPEG, with a camera's word that it is to be turned a quarter clockwise. */
export function turned(jpeg) {
  const exif = "ffe10022457869660000" + "4d4d002a00000008" + "000101120003000000010006000000000000";
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
}

/** A whole and valid black PNG, of a few kilobytes however many pixels it has. */
export function pngBomb(side) {
  const chunk = (name, data) => {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
    return whole;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.alloc((side / 8 + 1) * side))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Each claims 30,000 pixels each way. The GIF does so only for its frame. */
export const HUGE_HEADERS = Object.entries({
  jpg: "ffd8ffe000040000ffc00011087530753003012200021101031101ffd9",
  gif: "474946383961010001000000002c00000000307530750002003b",
  webp: "524946461600000057454250565038580a000000000000002f75002f75000000",
}).map(([ending, hex]) => fileOf(`huge.${ending}`, Buffer.from(hex, "hex")));

/** The size of a picture on the page, and its colours' names at points given as shares of that. */
export function coloursOf(image, ...points) {
  return image.evaluate(async (image, points) => {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    const names = points.map(([x, y]) => {
      const [red, green, blue, alpha] = context.getImageData(x * width, y * height, 1, 1).data;
      const strongest = [red, green, blue].indexOf(Math.max(red, green, blue));
      return alpha === 0 ? "clear" : ["red", "green", "blue"][strongest];
    });
    return [`${width} by ${height}`, ...names];
  }, points);
}
