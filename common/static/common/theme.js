// A classic script that blocks the first paint, so that a chosen look never flashes the other.
// It also works the footer's large print switch. The table's settings change the same preferences.
{
  const KEY = `${document.documentElement.dataset.shelf}preferences`;
  const LOOKS = { theme: ["light", "dark"], print: ["large"], deck: ["four"], felt: ["blue", "claret", "slate"] };
  const chosen = document.documentElement.dataset;

  const stored = () => {
    try {
      return { ...JSON.parse(localStorage.getItem(KEY)) };
    } catch {
      return {};
    }
  };

  const show = (preferences) => {
    for (const [name, values] of Object.entries(LOOKS)) {
      if (values.includes(preferences[name])) chosen[name] = preferences[name];
      else delete chosen[name];
    }
    const toggle = document.getElementById("large-print");
    if (toggle) toggle.checked = "print" in chosen;
  };

  document.addEventListener("change", ({ target }) => {
    if (target.id !== "large-print") return;
    const preferences = { ...stored(), print: target.checked ? "large" : "" };
    show(preferences);
    // The page has just changed its length under the finger.
    target.scrollIntoView({ block: "nearest" });
    try {
      localStorage.setItem(KEY, JSON.stringify(preferences));
    } catch {
      // Storage is full or blocked, so the choice lasts as long as this page.
    }
  });

  // Back may bring a page that was left before the choice was made.
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(event, () => show(stored()));
  show(stored());
}
