// Asks the browser not to erase what practice has stored.

import { gettext } from "../../common/i18n.js";
import { byId } from "../table/dialogs.js";

// Plain http has no such thing.
const storage = navigator.storage?.persist ? navigator.storage : null;
// Firefox puts the question to the player, so there it waits for the button. Others decide silently.
const WOULD_PROMPT = navigator.userAgent.includes("Firefox/");

/** For when there is first something worth keeping. */
export function keepQuietly() {
  if (!WOULD_PROMPT) storage?.persist();
}

export async function showKeeping() {
  if (storage) show(await storage.persisted(), "");
}

function show(kept, otherwise) {
  byId("keep").hidden = kept;
  byId("kept").textContent = kept ? gettext("This browser has agreed to keep them.") : otherwise;
}

byId("keep").addEventListener("click", async () => {
  show(await storage.persist(), gettext("This browser would not promise to keep them."));
});
