// The pages that show two-step sign-in's key or backup codes.

import "../base/copy-buttons.js";
import { loadAgain } from "../base/identity.js";

// Back can restore even a page that may not be stored, after the proof that it took has run out.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) loadAgain();
});
