// Shows the fields of the kind that is chosen, and says in a sentence what the form would make.

import { pageData } from "../common/dom.js";

const TYPING_MS = 250;
const HOUR_MS = 3_600_000;
const LONGEST_EVENING_MS = 12 * HOUR_MS;

const form = document.getElementById("competition");
const sentence = document.getElementById("sentence");

const lengths = pageData("lengths");
// The fields that follow the others, until the organiser sets them.
const suggested = new Set("fresh" in form.dataset ? ["closes", "walk_ins"] : []);
// On a slow line the form can be filled in before this script has come.
if (form.elements.closes.value !== form.elements.closes.defaultValue) suggested.delete("closes");
if (form.elements.walk_ins.checked !== form.elements.walk_ins.defaultChecked) suggested.delete("walk_ins");
let timer = null;
let asked = 0;

function showFields() {
  const kind = form.elements.kind.value;
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(kind);
  }
}

// By the clock's face. An evening is a club night, which lets in whoever comes through the door.
function suggest() {
  const { kind, opens, closes, walk_ins: walkIns } = form.elements;
  const { hours, till } = lengths[kind.value];
  const start = Date.parse(`${opens.value}Z`);
  if (Number.isNaN(start)) return;
  if (suggested.has("closes")) {
    const end = Math.max(start + hours * HOUR_MS, new Date(start).setUTCHours(till, 0));
    closes.value = new Date(end).toISOString().slice(0, 16);
  }
  if (suggested.has("walk_ins")) {
    walkIns.checked = kind.value === "event" && Date.parse(`${closes.value}Z`) - start <= LONGEST_EVENING_MS;
  }
}

async function describe() {
  const turn = ++asked;
  const query = new URLSearchParams({ preview: "1" });
  for (const [name, value] of new FormData(form)) {
    // Hidden ones are the form's secrets, which do not belong in an address.
    if (form.querySelector(`[data-kinds]:not([hidden]) [name="${name}"]`)) query.append(name, value);
  }
  let said = { sentence: "", name: "" };
  try {
    said = await (await fetch(`?${query}`)).json();
  } catch {
    // Offline: no sentence is better than an old one.
  }
  if (turn !== asked) return;
  sentence.textContent = said.sentence;
  sentence.hidden = !said.sentence;
  if (!form.elements.name.value) form.elements.name.placeholder = said.name;
}

form.addEventListener("input", ({ target }) => {
  suggested.delete(target.name);
  suggest();
  showFields();
  clearTimeout(timer);
  timer = setTimeout(describe, TYPING_MS);
});
// Also after Back, when the browser has put the fields' values back.
addEventListener("pageshow", () => {
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") suggested.clear();
  suggest();
  showFields();
  describe();
});
