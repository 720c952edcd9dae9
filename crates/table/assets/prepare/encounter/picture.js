// Sending a picture to go under a map.

import { ApiError, api } from "../../app/api.js";

/**
 * The server refuses what is too large to open, so it sees the file first. Only opening it shows
 * damage in the middle.
 * @param {File} file
 */
export async function uploadPicture(file) {
  const { key } = await api("POST", "pictures", { body: file });
  const picture = await createImageBitmap(file).catch(() => {
    const message = "This browser cannot show that picture: save it again, or smaller.";
    throw new ApiError(400, { code: "bad-request", message });
  });
  const { width, height } = picture;
  picture.close();
  return { key, width, height };
}
