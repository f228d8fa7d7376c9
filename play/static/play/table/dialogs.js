// Modal dialogs, and the guard that keeps the second half of a double tap from landing.

import { el } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

const DOUBLE_TAP_MS = 450;

export const byId = (id) => document.getElementById(id);

/** For a moment, swallow taps where `node` now is: what lies there has just changed. */
export function shield(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  const cover = el("div", { class: "shield" });
  Object.assign(cover.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

export function openDialog(id) {
  closeDialogs();
  byId(id).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

/** Ask before something that cannot be taken back. Focus starts on the answer that changes nothing. */
export function ask({ title, text, yes, no = gettext("Keep playing") }, onYes) {
  byId("ask-title").textContent = title;
  byId("ask-text").textContent = text;
  byId("ask-no").textContent = no;
  const button = byId("ask-yes");
  button.textContent = yes;
  button.onclick = () => {
    shield(button);
    closeDialogs();
    onYes();
  };
  openDialog("ask");
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) openDialog(opener.dataset.opens);
  const closer = target.closest("[data-closes]");
  if (closer) {
    shield(closer);
    closeDialogs();
  }
});
