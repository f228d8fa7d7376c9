// What changed between two drawings of the screen: who moved, who came, and who cleared a hole.

import { el } from "../../common/dom.js";
import { gettext, isolate } from "../../common/i18n.js";

const GLIDE_MS = 700;
const NEWS_MS = 4000;
const HOLES = 9;
// In a large field the oldest news is dropped, so that the rest is fresh.
const MOST_WAITING = 4;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const keyed = () => [...document.querySelectorAll("#stage [data-key]")];
const waiting = [];
let latest = null;
let telling = false;

export const places = () => new Map(keyed().map((each) => [each.dataset.key, each.getBoundingClientRect()]));

export function glide(before) {
  if (calm.matches) return;
  for (const each of keyed()) {
    const [was, now] = [before.get(each.dataset.key), each.getBoundingClientRect()];
    if (!was || Math.abs(was.left - now.left) > 1) {
      each.animate({ opacity: [0, 1], transform: ["scale(0.8)", "none"] }, GLIDE_MS);
    } else if (Math.abs(was.top - now.top) > 1) {
      each.animate({ transform: [`translateY(${was.top - now.top}px)`, "none"] }, { duration: GLIDE_MS, easing: "ease-in-out" });
    }
  }
}

/** The holes that each person on the screen has cleared. */
export const clearances = () => new Map(keyed().map((each) => [each.dataset.key, holesOf(each)]));
const holesOf = (line) => (line.dataset.cleared ?? "").split(" ").filter(Boolean);

export function announceClearances(before) {
  for (const line of keyed()) {
    // Someone who was not there a moment ago has been merged, or moved to a new phone.
    const known = before.get(line.dataset.key) ?? (holesOf(line).length > 1 ? holesOf(line) : []);
    for (const hole of holesOf(line).filter((each) => !known.includes(each))) {
      const words = { name: isolate(line.querySelector("bdi").textContent), number: ((hole - 1) % HOLES) + 1 };
      waiting.push([line.querySelector(".badge").cloneNode(), el("span", {}, gettext("%(name)s cleared hole %(number)s!", words))]);
    }
  }
  waiting.splice(0, waiting.length - MOST_WAITING);
  if (telling || !waiting.length) draw();
  else tellNext();
}

function tellNext() {
  telling = waiting.length > 0;
  if (telling) {
    latest = waiting.shift();
    setTimeout(tellNext, NEWS_MS);
  }
  const panel = draw();
  if (telling && !calm.matches) panel?.animate({ transform: ["scale(0.85)", "scale(1.06)", "none"] }, GLIDE_MS);
}

/** The latest stays up, and is lit while it is news. */
function draw() {
  const line = document.getElementById("latest");
  if (!line || !latest) return null;
  line.replaceChildren(...latest);
  line.parentElement.classList.toggle("lit", telling);
  return line.parentElement;
}
