// A picture's size, from its header alone. A small file can unpack to more than a phone can hold.

/** @typedef {[width: number, height: number]} Size */

/**
 * Told by content, never by the file's name. It throws a `RangeError` if the header is damaged.
 * @param {DataView} file
 * @returns {Size | undefined} Nothing unless it is a PNG, JPEG, WebP or GIF.
 */
export function measure(file) {
  if (has(file, 0, "\x89PNG") && has(file, 12, "IHDR"))
    return [file.getUint32(16), file.getUint32(20)];
  if (has(file, 0, "\xff\xd8")) return jpeg(file);
  if (has(file, 0, "RIFF") && has(file, 8, "WEBP")) return webp(file);
  return has(file, 0, "GIF8") ? gif(file) : undefined;
}

/** @type {(file: DataView, at: number, text: string) => boolean} */
const has = (file, at, text) =>
  at + text.length <= file.byteLength &&
  [...text].every((letter, nth) => file.getUint8(at + nth) === letter.charCodeAt(0));

/** @type {(file: DataView) => Size} */
function jpeg(file) {
  for (let at = 2; ;) {
    const marker = file.getUint8(at + 1);
    // As a decoder does, it steps over padding, stray bytes and the markers that have no length.
    const isBare = marker <= 1 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd9);
    const isFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (file.getUint8(at) !== 0xff || isBare) at += 1;
    else if (isFrame) return [file.getUint16(at + 7), file.getUint16(at + 5)];
    else at += 2 + file.getUint16(at + 2);
  }
}

/** @type {(file: DataView) => Size} */
function webp(file) {
  /** @type {(at: number, bits: number, shift?: number) => number} */
  const read = (at, bits, shift = 0) => (file.getUint32(at, true) >>> shift) & (2 ** bits - 1);
  if (has(file, 12, "VP8X")) return [read(24, 24) + 1, read(27, 24) + 1];
  if (has(file, 12, "VP8L")) return [read(21, 14) + 1, read(21, 14, 14) + 1];
  return [read(26, 14), read(26, 14, 16)];
}

/** @type {(file: DataView) => Size} Browsers grow it to fit its first frame. */
function gif(file) {
  const [EXTENSION, FRAME] = [0x21, 0x2c];
  /** @param {number} at */
  const read = (at) => file.getUint16(at, true);
  const flags = file.getUint8(10);
  let at = 13 + (flags & 0x80 ? 6 << (flags & 7) : 0);
  while (file.getUint8(at) === EXTENSION) {
    at += 2;
    while (file.getUint8(at) > 0) at += file.getUint8(at) + 1;
    at += 1;
  }
  if (file.getUint8(at) !== FRAME) throw new RangeError("It has no first frame.");
  return [
    Math.max(read(6), read(at + 1) + read(at + 5)),
    Math.max(read(8), read(at + 3) + read(at + 7)),
  ];
}
