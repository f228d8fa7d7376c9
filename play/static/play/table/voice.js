// The three ways the page speaks: a line under the table, a standing notice, and a live region.

import { el } from "../../common/dom.js";
import { byId } from "./dialogs.js";

const ANNOUNCEMENTS_KEPT = 4;
const ANNOUNCE_AFTER_MS = 80;
const notices = new Map();

/** Say something under the table, until the next move. Screen readers hear it too. */
export function say(text, tone = "") {
  // A new node each time, so that the same refusal twice is heard twice.
  byId("message").replaceChildren(...(text ? [el("span", { class: tone }, text)] : []));
}

/** Tell screen readers what everyone else can see, in the words that `describe()` gives. */
export function announce(describe) {
  // Making a sentence that nobody sees can wait until the move has been painted.
  setTimeout(() => {
    const log = byId("announcer");
    log.append(el("p", {}, describe()));
    if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild.remove();
  }, ANNOUNCE_AFTER_MS);
}

/** Put up the notice on `topic`, or with no text take it down. `action` has `href` or `run`. */
export function notice(topic, text = null, action = null) {
  if ((notices.get(topic)?.text ?? null) === text) return;
  notices.delete(topic);
  if (text) notices.set(topic, { text, action });
  const latest = [...notices.values()].at(-1);
  byId("notice").replaceChildren(
    ...(latest ? [el("p", {}, el("span", {}, latest.text), control(latest.action))] : []),
  );
}

function control(action) {
  if (!action) return null;
  if (action.href) return el("a", { href: action.href }, action.label);
  const button = el("button", { class: "link", type: "button" }, action.label);
  button.addEventListener("click", action.run);
  return button;
}
