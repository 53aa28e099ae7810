// Keeps the home page true after Back.

import { isAfterBack } from "../base/storage.js";

addEventListener("pageshow", async (showing) => {
  if (isAfterBack(showing)) (await import("../cave/latest-games.js")).showLatestGames();
});
