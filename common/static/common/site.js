// Small behaviours that any page asks for with an attribute.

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
    const copied = await copy(document.getElementById(button.dataset.copy));
    button.textContent = copied ? "Copied" : "Selected: copy it";
    setTimeout(() => (button.textContent = label), 2000);
  });
}

for (const button of document.querySelectorAll("[data-share]")) {
  button.hidden = !navigator.share;
  button.addEventListener("click", () => {
    // Closing the share sheet rejects, and is no fault.
    navigator.share({ text: document.getElementById(button.dataset.share).value }).catch(() => {});
  });
}

for (const button of document.querySelectorAll("[data-print]")) {
  button.addEventListener("click", () => print());
}

const HALF_A_YEAR_MS = 182 * 24 * 3600 * 1000;
const DAY = { day: "numeric", month: "short" };
const FORMATS = {
  date: { ...DAY, year: "numeric" },
  moment: { ...DAY, weekday: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
};
for (const time of document.querySelectorAll("time[data-local]")) {
  const date = new Date(time.dateTime);
  const faraway = Math.abs(date - Date.now()) > HALF_A_YEAR_MS;
  const format = { ...FORMATS[time.dataset.local], ...(faraway && { year: "numeric" }) };
  time.textContent = date.toLocaleString(undefined, format);
}

// A double tap must not make two guests, two courses or two events.
const RESUBMIT_AFTER_MS = 3000;
const submitted = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  const question = event.submitter?.dataset.confirm;
  const repeated = event.timeStamp - (submitted.get(form) ?? -Infinity) < RESUBMIT_AFTER_MS;
  if (repeated || (question && !confirm(question))) event.preventDefault();
  else submitted.set(form, event.timeStamp);
});
