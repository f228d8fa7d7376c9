// Each `data-pages` turns its own pages. A list flows into columns, and a table runs down.

import { setText } from "../../common/dom.js";

const PAGE_MS = 7000;
// Of a table's height, so that a row cut in two on one page is whole on the next.
const DOWN = 0.85;

const pause = document.getElementById("pause");
const showing = new Map();
let timer = null;

function pagesOf(box) {
  const across = box.clientWidth + (parseFloat(getComputedStyle(box).columnGap) || 0);
  const flows = getComputedStyle(box).columnFill === "auto";
  const [step, beyond] = flows
    ? [across, box.scrollWidth - box.clientWidth]
    : [box.clientHeight * DOWN, box.scrollHeight - box.clientHeight];
  const go = (page) => box.scrollTo(flows ? { left: page * step } : { top: page * step });
  return { count: 1 + Math.ceil(Math.max(0, beyond - 2) / step), go };
}

export function showPages(forward = 0) {
  for (const box of document.querySelectorAll("[data-pages]")) {
    const name = box.dataset.pages;
    const { count, go } = pagesOf(box);
    const wanted = (showing.get(name) ?? 0) + forward;
    const page = wanted < count ? wanted : 0;
    showing.set(name, page);
    go(page);
    setText(document.querySelector(`[data-for="${name}"]`), count > 1 ? `${page + 1} / ${count}` : "");
  }
}

function turn() {
  if (pause.getAttribute("aria-pressed") === "false") showPages(1);
  timer = setTimeout(turn, PAGE_MS);
}

/** From the first page, which has longer: the podium takes a while to unveil. */
export function restart() {
  showing.clear();
  clearTimeout(timer);
  timer = setTimeout(turn, document.querySelector(".podium") ? 2.5 * PAGE_MS : PAGE_MS);
}

pause.addEventListener("click", () => pause.setAttribute("aria-pressed", pause.getAttribute("aria-pressed") === "false"));
addEventListener("resize", () => showPages());
restart();
