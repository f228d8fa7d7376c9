// Runs in the page, for axe.py.
async (within) => {
  // All that a theme can change.
  const OF_COLOUR = ["color-contrast", "link-in-text-block"];
  if (!window.axe) window.loadAxe();
  const { dataset } = document.documentElement;
  const chosen = dataset.theme;
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

  // axe passes over text on a gradient, so the baize is its lightest green all over.
  const plain = new CSSStyleSheet();
  plain.replaceSync(".baize { background: var(--baize) !important } * { transition: none !important }");

  async function run(suffix, options) {
    const { violations } = await window.axe.run(within ?? document, { resultTypes: ["violations"], ...options });
    return violations.map(({ id, nodes }) => [id + suffix, nodes.map((node) => node.target)]);
  }

  document.adoptedStyleSheets = [plain];
  const found = await run("", {});
  dataset.theme = dark ? "light" : "dark";
  found.push(...(await run(` when ${dataset.theme}`, { runOnly: OF_COLOUR })));
  if (chosen) dataset.theme = chosen;
  else delete dataset.theme;
  // Or the way back would be a transition.
  document.documentElement.getBoundingClientRect();
  document.adoptedStyleSheets = [];
  return found;
};
