// Keyboard shortcuts, named like "h", "Space", "ArrowLeft" or "Mod+Shift+z" (Mod is Ctrl or Cmd).

const REPEATS = /^(Arrow|Mod\+)/;
const TYPED_IN = "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable]";
const SECOND_PRESS_MS = 600;

let lastKey = null;
let ignoredUntil = 0;

/** What Enter or Space does has just changed. If one of them did that, it does not act again yet. */
export function ignoreSecondPress() {
  if (lastKey !== "Enter" && lastKey !== "Space") return;
  ignoredUntil = performance.now() + SECOND_PRESS_MS;
}

export function bindKeys(bindings) {
  addEventListener("pointerdown", () => (lastKey = null));
  addEventListener("keydown", (event) => {
    // A dialog that has just closed keeps the focus until the next frame is drawn.
    const target = event.target.closest?.("dialog:not([open])") ? document.body : event.target;
    if (target.closest?.(TYPED_IN)) return;
    const name = nameOf(event);
    if (name !== lastKey) ignoredUntil = 0;
    lastKey = name;
    // A held key must not run on through the stock, or through "Next hole" into the next hand.
    if (event.repeat && (name === "Enter" || name === "Space")) return event.preventDefault();
    if (performance.now() < ignoredUntil && !target.closest?.("dialog, .tools, .bar"))
      return event.preventDefault();
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (!Object.hasOwn(bindings, name) || belongsToControl(name, target)) return;
    event.preventDefault();
    if (!event.repeat || REPEATS.test(name)) bindings[name]();
  });
}

function nameOf({ key = "", code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey) return null;
  if (key === " ") return "Space";
  const plain = key.length === 1 ? latin(key.toLowerCase(), code) : key;
  return ctrlKey || metaKey ? `Mod+${shiftKey ? "Shift+" : ""}${plain}` : plain;
}

// By position where the layout has something else there: digits on AZERTY, letters in Cyrillic.
function latin(key, code) {
  const [, digit, letter] = code.match(/^(?:Digit(\d)|Key(\w))$/) ?? [];
  if (digit && key !== "?") return digit;
  return letter && key > "~" ? letter.toLowerCase() : key;
}

function belongsToControl(name, target) {
  if (target.matches?.("[type=range]")) return /^(Arrow|Home|End)/.test(name);
  return name === "Space" && target.matches?.("button:not(.spots *), [type=checkbox]");
}
