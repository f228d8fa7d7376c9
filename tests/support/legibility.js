// Runs in the page, for legibility.py. Returns a line for each kind of element that is at fault.
([width, large, notch]) => {
  const SMALLEST = 14;
  const SLACK = 1.5;
  const root = document.documentElement;
  const faults = new Map();

  function note(fault, element, text) {
    const kind = `${fault} <${[element.localName, ...element.classList].join(".")}>`;
    if (!faults.has(kind)) faults.set(kind, `${kind} ${text.trim().slice(0, 30)}`);
  }

  // Every text asks again about the same ancestors.
  const once = (read, known = new Map()) => (element) => known.get(element) ?? known.set(element, read(element)).get(element);
  const styleOf = once((element) => {
    const { overflowX, textOverflow, display, position, clipPath } = getComputedStyle(element);
    return { overflowX, textOverflow, display, position, clipPath };
  });
  const edgesOf = once((element) => element.getBoundingClientRect());

  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !forScreenReaders(element);
  const forScreenReaders = (element) =>
    element !== null && (styleOf(element).clipPath === "inset(50%)" || forScreenReaders(element.parentElement));

  function checkSize(element, text, pseudo) {
    const size = parseFloat(getComputedStyle(element, pseudo).fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < SMALLEST - 0.05) note(`${size.toFixed(1)} px`, element, text);
  }

  // Up to the first box that is meant to scroll, or to end its text with dots.
  function checkFit(element, text, { left, right }) {
    for (let box = element; box !== root; box = box.parentElement) {
      const style = styleOf(box);
      if (style.overflowX === "auto" || style.textOverflow === "ellipsis") return;
      if (style.display === "contents" || (box.ownerSVGElement ?? null) !== null) continue;
      const edges = edgesOf(box);
      if (left < edges.left - SLACK || right > edges.right + SLACK) return note("spills out of", box, text);
      if (style.position === "absolute" || style.position === "fixed") return;
    }
  }

  function checkNotch(element, text, { left, right }) {
    const outside = () => left < notch - SLACK || right > width - notch + SLACK;
    for (let box = element; box !== root && outside(); box = box.parentElement) {
      if (styleOf(box).overflowX === "visible") continue;
      const edges = edgesOf(box);
      [left, right] = [Math.max(left, edges.left), Math.min(right, edges.right)];
    }
    if (outside()) note("under a notch", element, text);
  }

  const chosen = root.dataset.print;
  if (large) root.dataset.print = "large";
  dispatchEvent(new Event("resize"));
  const range = document.createRange();
  for (const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walk.nextNode(); ) {
    const { data, parentElement } = walk.currentNode;
    if (!data.trim() || !shown(parentElement)) continue;
    range.selectNode(walk.currentNode);
    const place = range.getBoundingClientRect();
    if (place.width === 0) continue;
    if (notch) {
      checkNotch(parentElement, data, place);
      continue;
    }
    checkSize(parentElement, data);
    checkFit(parentElement, data, place);
    const lines = range.getClientRects().length;
    if (lines > data.trim().split(/\s+/).length + 1 && data.trim().length < 5 * lines) note("squeezed in", parentElement, data);
    const { content } = getComputedStyle(parentElement, "::before");
    if (/"\S/.test(content) && content !== '""') checkSize(parentElement, content, "::before");
  }
  for (const field of document.querySelectorAll("input, select, textarea")) {
    if (shown(field) && !field.matches("[type=checkbox], [type=radio]")) checkSize(field, field.name);
  }
  if (root.scrollWidth > width) note("wider than the screen", root, `${root.scrollWidth}`);
  if (!chosen) delete root.dataset.print;
  return [...faults.values()];
};
