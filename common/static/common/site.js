// Small behaviours that any page asks for with an attribute.

import "./back.js";
import "./forms.js";
import "./zone.js";
import { gettext } from "./i18n.js";
import { showLocalTimes } from "./times.js";

/** A field's text, with a last line if the box that `data-adds-to` it is ticked. */
function toSend(id) {
  const field = document.getElementById(id);
  const extra = document.querySelector(`[data-adds-to="${id}"]`);
  if (extra) field.value = extra.checked ? `${field.defaultValue}\n${extra.value}` : field.defaultValue;
  return field;
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http has no clipboard API.
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const copied = await copy(toSend(button.dataset.copy));
    button.textContent = copied ? gettext("Copied") : gettext("Selected: copy it");
    setTimeout(() => (button.textContent = label), 2000);
  });
}

for (const button of document.querySelectorAll("[data-share]")) {
  button.hidden = !navigator.share;
  button.addEventListener("click", () => {
    // Closing the share sheet rejects, and is no fault.
    navigator.share({ text: toSend(button.dataset.share).value }).catch(() => {});
  });
}

for (const button of document.querySelectorAll("button[data-print]")) {
  button.addEventListener("click", () => print());
}

for (const button of document.querySelectorAll("[data-reload]")) {
  button.addEventListener("click", () => location.reload());
}

for (const field of document.querySelectorAll("[data-here]")) {
  field.form.addEventListener("submit", () => (field.value = location.href));
}

// It is last on its page or in its menu, so what it unfolds would be out of sight.
for (const summary of document.querySelectorAll(".languages summary")) {
  const reveal = () => summary.parentElement.scrollIntoView({ block: "nearest" });
  summary.addEventListener("click", () => requestAnimationFrame(reveal));
}

function closeMenus(wanted) {
  for (const menu of document.querySelectorAll(".row-menu[open]")) {
    if (menu.contains(wanted)) continue;
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus({ preventScroll: true });
    menu.open = false;
  }
}
addEventListener("pointerdown", ({ target }) => closeMenus(target));
addEventListener("keyup", ({ key }) => closeMenus(key === "Escape" ? null : document.activeElement));

showLocalTimes(document);

// `data-stale-in` is the seconds for which a page stays true. Timers stop while a phone sleeps.
const staleIn = document.querySelector("[data-stale-in]")?.dataset.staleIn;
if (staleIn) {
  const deadline = Date.now() + 1000 * Number(staleIn);
  const renew = () => Date.now() > deadline && !document.hidden && navigator.onLine && location.reload();
  document.addEventListener("visibilitychange", renew);
  setInterval(renew, 30_000);
}
