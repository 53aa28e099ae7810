// Whether the player has said no to notifications on this device.

import { IS_PUPIL, recall, remember } from "../base/storage.js";

const KEY = "declined-alerts";

/** A pupil is never asked. */
export const wasDeclined = () => IS_PUPIL || Boolean(recall(KEY));

/** @param {boolean} isDeclined */
export const noteDeclined = (isDeclined) => remember(KEY, isDeclined || null);
