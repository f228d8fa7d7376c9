// The server answers a repeated form as it did the first. After Back it cannot tell a repeat by
// itself, since the page is fetched afresh, perhaps with other defaults: that is put right here.

const TYPED = "select, textarea, input:not([type=hidden], [type=password], [type=file], [type=radio], [type=checkbox])";
const FILLED = "select, textarea, input:not([type=hidden])";
const typedIn = (form) => [...form.querySelectorAll(TYPED)].filter((field) => field.name);
const placeOf = (form) => `${[...document.forms].indexOf(form)} ${form.getAttribute("action")}`;

function supply(form, name, value = "") {
  if (!form.elements[name]) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  // With a service worker to take it, a form that leads to a table can be answered with the table.
  if (navigator.serviceWorker?.controller) supply(form, "bring-table");
  if (!form.querySelector(FILLED)) {
    // A bare button pressed after Back is meant afresh, so it needs a fresh copy of its page.
    return addEventListener("pageshow", (shown) => shown.persisted && location.reload());
  }
  if (form.querySelector("[type=password]")) return;
  const values = Object.fromEntries(typedIn(form).map((field) => [field.name, field.value]));
  history.replaceState({ ...history.state, sent: { place: placeOf(form), values } }, "");
});

const sent = history.state?.sent;
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const form = cameBack && sent && [...document.forms].find((each) => placeOf(each) === sent.place);
if (form) {
  for (const field of typedIn(form)) field.value = sent.values[field.name] ?? field.value;
  // A field may have gone: a newcomer is asked for a name only once.
  for (const [name, value] of Object.entries({ ...sent.values, "after-back": "" })) supply(form, name, value);
}

// A refused form comes back as a new page, on which a phone would show only the top.
const errors = document.querySelectorAll("main :is(.errorlist:not(:empty), .notice[role=alert])");
const error = [...errors].find((each) => !each.closest("dialog, [hidden]"));
for (let fold = error?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
if (error && !cameBack) error.scrollIntoView({ block: "center" });
