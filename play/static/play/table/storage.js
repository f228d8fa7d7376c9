// JSON in localStorage, which may be full, blocked or hold anything. Nothing here throws.

// A player's things are on their shelf: see common/player.js. Unsent moves are the round's, and
// follow it to a new owner. Only its owner's socket can take them.
const keyOf = (name) => (name.startsWith("outbox.") ? "par45." : document.documentElement.dataset.shelf) + name;

// What could not be stored is kept here, so that it lasts at least as long as the tab.
const unsaved = new Map();

/** The stored value, or null. */
export function load(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

/** Whether the value reached the device's storage. */
export function save(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(keyOf(name), text);
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, text);
    return false;
  }
}

export function forget(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(keyOf(name));
  } catch {
    // Blocked storage holds nothing to remove.
  }
}

/** Call `listener` when another tab saves under `name`. */
export function watch(name, listener) {
  addEventListener("storage", ({ key }) => key === keyOf(name) && listener());
}
