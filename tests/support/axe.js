// Runs in the page, for axe.py.
async (within) => {
  // All that a theme can change.
  const OF_COLOUR = ["color-contrast", "link-in-text-block"];
  if (!window.axe) {
    window.loadAxe();
    window.axe.configure({ rules: [{ id: "color-contrast", selector: "[data-sample]" }] });
  }
  const { dataset } = document.documentElement;
  const chosen = dataset.theme;
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

  // axe passes over text on a gradient, so the baize is its lightest green all over.
  const plain = new CSSStyleSheet();
  plain.replaceSync(".baize { background: var(--baize) !important } * { transition: none !important }");

  // Contrast is the costliest rule, and a board repeats itself. One text of each look is enough.
  function sample() {
    const [grounds, samples] = [new Map([[document.documentElement, ""]]), new Map()];
    for (const element of document.querySelectorAll("body, body *")) {
      const { color, fontSize, fontWeight, backgroundColor, opacity } = getComputedStyle(element);
      grounds.set(element, `${grounds.get(element.parentElement)} ${element.localName} ${backgroundColor} ${opacity}`);
      const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      const look = `${grounds.get(element)} ${element.getAttribute("class")} ${color} ${fontSize} ${fontWeight}`;
      const field = element.matches("input, select, textarea");
      if (field || (hasText && !samples.has(look) && element.checkVisibility())) samples.set(field ? element : look, element);
    }
    return [...samples.values()];
  }

  async function run(suffix, options) {
    const samples = sample();
    for (const element of samples) element.toggleAttribute("data-sample");
    const { violations } = await window.axe.run(within ?? document, { resultTypes: ["violations"], ...options });
    for (const element of samples) element.toggleAttribute("data-sample");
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
