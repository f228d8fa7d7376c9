// Shows the fields of the kind that is chosen, and says in a sentence what the form would make.

const TYPING_MS = 250;

const form = document.getElementById("competition");
const sentence = document.getElementById("sentence");

let timer = null;
let asked = 0;

function showFields() {
  const kind = form.elements.kind.value;
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(kind);
  }
}

async function describe() {
  const turn = ++asked;
  const query = new URLSearchParams({ preview: "1" });
  for (const [name, value] of new FormData(form)) {
    // Hidden ones are the form's secrets, which do not belong in an address.
    if (form.querySelector(`[data-kinds]:not([hidden]) [name="${name}"]`)) query.append(name, value);
  }
  let text = "";
  try {
    text = (await (await fetch(`?${query}`)).json()).sentence;
  } catch {
    // Offline: no sentence is better than an old one.
  }
  if (turn !== asked) return;
  sentence.textContent = text;
  sentence.hidden = !text;
}

form.addEventListener("input", () => {
  showFields();
  clearTimeout(timer);
  timer = setTimeout(describe, TYPING_MS);
});
// Also after Back, when the browser has put the fields' values back.
addEventListener("pageshow", () => {
  showFields();
  describe();
});
