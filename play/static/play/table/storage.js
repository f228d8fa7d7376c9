// JSON in localStorage, which may be full, blocked or hold anything. Nothing here throws.

const PREFIX = "par45.";

// What could not be stored is kept here, so that it lasts at least as long as the tab.
const unsaved = new Map();

/** The stored value, or null. */
export function load(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** Whether the value reached the device's storage. */
export function save(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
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
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Blocked storage holds nothing to remove.
  }
}

/** Call `listener` when another tab saves under `name`. */
export function watch(name, listener) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener());
}
