// Runs in the page, for pseudo.py. Returns all that it says, to the eye or to a screen reader.
() => {
  const SPOKEN = ["aria-label", "aria-description", "alt", "title", "placeholder", "data-confirm", "data-empty"];
  const VERBATIM = "script, noscript, style, code, kbd, [translate=no], [lang]:not(html)";
  const previews = document.querySelectorAll("meta[name=description], meta[property='og:description']");
  const said = [document.title, ...[...previews].map((meta) => meta.content)];
  for (const element of document.querySelectorAll("body *")) {
    if (element.closest(VERBATIM)) continue;
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    said.push(...texts.map((node) => node.data), ...SPOKEN.map((name) => element.getAttribute(name)));
    for (const side of ["::before", "::after"]) {
      said.push(getComputedStyle(element, side).content.match(/^"(.*?)"/)?.[1]);
    }
  }
  return said.filter(Boolean);
};
