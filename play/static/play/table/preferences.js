// How this device likes its table. Each choice is a data attribute on <html>, for the stylesheets.

import { load, save, watch } from "./storage.js";

const NAME = "preferences";
const CHOICES = {
  theme: ["light", "dark"],
  felt: ["blue", "claret", "slate"],
  back: ["stripes", "dimples", "tartan"],
  print: ["large"],
  marks: ["on"],
  turn: ["on"],
  sound: ["on"],
  vibration: ["on"],
  deck: ["four"],
  hand: ["left"],
  motion: ["reduced"],
  rivals: ["hidden"],
};
const chosen = document.documentElement.dataset;
const systemIsStill = matchMedia("(prefers-reduced-motion: reduce)");
const listeners = [];

/** Whether a preference is at anything but its default. */
export const prefers = (name) => name in chosen;
export const onPreferenceChange = (listener) => listeners.push(listener);

/** element.animate(), unless the player wants stillness. */
export function animate(element, keyframes, options) {
  return prefers("motion") ? null : element.animate(keyframes, options);
}

/** Keep a form, whose fields are named after the preferences, in step with them. */
export function bindPreferences(form, onUnsaved) {
  function fill() {
    const saved = load(NAME) ?? {};
    for (const input of form.querySelectorAll("input")) {
      const value = CHOICES[input.name].includes(saved[input.name]) ? saved[input.name] : "";
      input.checked = input.value === value;
    }
  }
  form.addEventListener("change", () => {
    if (!save(NAME, Object.fromEntries(new FormData(form)))) onUnsaved();
    apply();
  });
  // Safari has no vibration, and a computer nothing to shake.
  form.elements.vibration.parentElement.hidden = !(navigator.vibrate && navigator.maxTouchPoints);
  onPreferenceChange(fill);
  fill();
}

function apply() {
  const saved = { ...load(NAME) };
  if (systemIsStill.matches) saved.motion = "reduced";
  for (const [name, values] of Object.entries(CHOICES)) {
    if (values.includes(saved[name])) chosen[name] = saved[name];
    else delete chosen[name];
  }
  for (const listener of listeners) listener();
}

systemIsStill.addEventListener("change", apply);
watch(NAME, apply);
// Large print can be switched on any page, and Back may bring this one as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && apply());
apply();
