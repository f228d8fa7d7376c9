// Shows the fields of the kind that is chosen, and says in a sentence what the form would make.

import { pageData } from "../common/dom.js";

const TYPING_MS = 250;
const HOUR_MS = 3_600_000;

const form = document.getElementById("competition");
const sentence = document.getElementById("sentence");

const hours = pageData("hours");
let closeIsOurs = "fresh" in form.dataset;
let timer = null;
let asked = 0;

function showFields() {
  const kind = form.elements.kind.value;
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(kind);
  }
}

// Until the organiser sets it, the close follows the kind and the opening, by the clock's face.
function suggestClose() {
  const { kind, opens, closes } = form.elements;
  const at = Date.parse(`${opens.value}Z`) + hours[kind.value] * HOUR_MS;
  if (closeIsOurs && !Number.isNaN(at)) closes.value = new Date(at).toISOString().slice(0, 16);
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
  if (target.name === "closes") closeIsOurs = false;
  if (target.name === "kind" || target.name === "opens") suggestClose();
  showFields();
  clearTimeout(timer);
  timer = setTimeout(describe, TYPING_MS);
});
// Also after Back, when the browser has put the fields' values back.
addEventListener("pageshow", () => {
  showFields();
  describe();
});
