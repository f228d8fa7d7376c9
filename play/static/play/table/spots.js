// The table as fingers, keys and screen readers meet it: clear controls laid over the cards.
// They stay put while cards come and go, so focus is kept and a moving card cannot dodge a tap.

import { el } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { cardName, spoken } from "../engine/cards.js";
import { COLUMNS, DEPTH, STOCK } from "../engine/deals.js";
import { ASPECT } from "./layout.js";

export class Spots {
  #lastColumn = 0;
  #shown = [];

  constructor(board) {
    const readable = (name) => el("span", { class: name, role: "img", tabindex: -1 });
    this.columns = Array.from({ length: COLUMNS }, (_, i) => {
      const covered = Array.from({ length: DEPTH - 1 }, () => readable("spot-covered"));
      const end = el("button", { class: "spot-end", type: "button" });
      const attributes = {
        class: "spot-column",
        role: "group",
        "aria-label": gettext("Column %(column)s", { column: i + 1 }),
        "data-column": i + 1,
      };
      return { covered, end, node: el("div", attributes, covered, end) };
    });
    this.waste = readable("spot-waste");
    this.stock = el("button", { class: "spot-stock", type: "button" });
    this.node = el(
      "div",
      { class: "spots", hidden: true },
      this.columns.map(({ node }) => node),
      this.waste,
      this.stock,
    );
    board.append(this.node);
  }

  show({ columns, waste, stock }) {
    this.node.hidden = false;
    this.columns.forEach(({ covered, end }, i) => {
      const cards = columns[i];
      if (cards.join() === this.#shown[i]?.join()) return;
      const under = cards.length - 1;
      covered.forEach((spot, row) => {
        if (row < under) label(spot, gettext("%(card)s, covered", { card: cardName(cards[row]) }));
        else if (spot === document.activeElement) end.focus();
        spot.hidden = row >= under;
      });
      label(end, endName(cards, i + 1));
      end.classList.toggle("empty", under < 0);
    });
    this.#shown = columns;
    label(this.waste, gettext("Top card, %(card)s", { card: cardName(waste) }));
    label(this.stock, ngettext("Stock, %(count)s left", "Stock, %(count)s left", stock));
  }

  arrange({ columns, pitch, top, card, step, pile, waste, stock }) {
    const height = card * ASPECT + (DEPTH - 1) * step;
    this.columns.forEach(({ node }, i) => frame(node, columns[i] - pitch / 2, top, pitch, height));
    const pileTop = ({ y }) => y - (pile * ASPECT) / 2;
    frame(this.waste, waste.x - pile / 2, pileTop(waste), pile, pile * ASPECT);
    const fan = stock.spread * (STOCK - 1);
    const left = stock.x - pile / 2 + Math.min(fan, 0);
    frame(this.stock, left, pileTop(stock), pile + Math.abs(fan), pile * ASPECT);
  }

  /** Mark the end cards of `columns`, and no others, as fitting. */
  mark(columns) {
    this.columns.forEach(({ end }, i) => {
      const fits = columns.includes(i + 1);
      if (fits === end.classList.contains("fits")) return;
      end.classList.toggle("fits", fits);
      if (fits) end.setAttribute("aria-description", gettext("This card fits."));
      else end.removeAttribute("aria-description");
    });
  }

  focus() {
    (this.#ends()[0] ?? this.stock).focus({ preventScroll: true });
  }

  /** Left and right go round the end cards and the stock; up and down read a column. */
  moveFocus(dx, dy) {
    const from = document.activeElement;
    if (!this.node.contains(from)) return this.focus();
    const index = this.columns.findIndex(({ node }) => node.contains(from));
    if (index >= 0) this.#lastColumn = index;
    const { covered, end } = this.columns[this.#lastColumn];
    if (dy) {
      const path = [...covered.filter((spot) => !spot.hidden), end, this.stock, this.waste];
      path[path.indexOf(from) + dy]?.focus();
    } else {
      const ring = [...this.#ends(index), this.stock];
      const here = index < 0 ? ring.length - 1 : ring.indexOf(end);
      ring.at((here + dx) % ring.length).focus();
    }
  }

  #ends(evenIfEmpty = -1) {
    return this.columns
      .map(({ end }) => end)
      .filter((end, i) => i === evenIfEmpty || !end.classList.contains("empty"));
  }
}

function endName(cards, column) {
  if (!cards.length) return gettext("Column %(column)s, empty", { column });
  const card = cardName(cards.at(-1));
  if (cards.length === 1) return gettext("%(card)s, column %(column)s, last card", { card, column });
  const next = spoken(cards.at(-2));
  return gettext("%(card)s, column %(column)s, covering %(next)s", { card, column, next });
}

function label(node, text) {
  if (node.getAttribute("aria-label") !== text) node.setAttribute("aria-label", text);
}

function frame(node, ...box) {
  const [left, top, width, height] = box.map((pixels) => `${pixels}px`);
  Object.assign(node.style, { left, top, width, height });
}
