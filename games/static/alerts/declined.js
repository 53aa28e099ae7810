// Whether the player has said no to notifications on this device.

import { PREFIX, recall, remember } from "../base/storage.js";

const KEY = "declined-alerts";

/** A pupil is never asked. */
export const wasDeclined = () => Boolean(PREFIX || recall(KEY));

/** @param {boolean} isDeclined */
export const noteDeclined = (isDeclined) => remember(KEY, isDeclined || null);
