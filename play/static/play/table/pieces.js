// The cards that the eye sees. A card keeps its node while it is on the board, and the stylesheet
// glides it to wherever it is put. Screen readers and fingers meet spots.js instead.

import { el, setText } from "../../common/dom.js";
import { pgettext } from "../../common/i18n.js";
import { STOCK } from "../engine/deals.js";
import { face } from "./art.js";
import { ASPECT } from "./layout.js";
import { animate } from "./preferences.js";

const TILTS = [0, -3, 2.5, -1.5, 3.5, -2.5, 1.5];
// Enough of the waste to look like a pile, and to stay covered while fast plays are in the air.
const WASTE_SHOWN = 5;
const EASE = "cubic-bezier(0.2, 0.8, 0.3, 1)";

export class Pieces {
  #cards = new Map();
  #pile = [];
  #layer = 0;
  #dealing = [];
  #position = null;
  #plan = null;

  constructor(board) {
    this.backs = Array.from({ length: STOCK }, () => el("div", { class: "card back" }));
    this.count = el("div", { class: "stock-count" });
    this.runLength = el("b");
    const inARow = el("span", {}, pgettext("under a number of cards", "in a row"));
    this.run = el("div", { class: "run" }, this.runLength, inARow);
    this.stockName = el("div", { class: "stock-name" }, pgettext("on the face-down pile, in one short word", "Stock"));
    this.stockWell = el("div", { class: "well" });
    this.ripple = el("div", { class: "ripple" });
    this.node = el(
      "div",
      { class: "pieces", "aria-hidden": "true", hidden: true },
      this.stockWell,
      this.backs,
      this.count,
      this.stockName,
      this.run,
      this.ripple,
    );
    board.append(this.node);
  }

  /** Clear the board and deal `position` onto it. */
  deal(position, plan) {
    for (const node of this.#cards.values()) node.remove();
    this.#cards.clear();
    this.#pile = [];
    this.#position = null;
    this.node.hidden = false;
    this.show(position, plan);
    const rows = position.columns.flatMap((cards, i) =>
      cards.map((card, row) => [card, row * 7 + i]),
    );
    this.#dealing = rows.map(([card, turn]) =>
      animate(this.#cards.get(card), [{ offset: 0, transform: pose(plan.stock, plan.card / plan.pile), opacity: 0 }], {
        duration: 280,
        delay: turn * 9,
        easing: EASE,
        fill: "backwards",
      }),
    );
  }

  /** Set a column's end card moving to the waste, ahead of the position that has it there. */
  launch(column) {
    const card = this.#position.columns[column - 1].at(-1);
    this.#finishDealing();
    if (card) this.#put(card, "waste", this.#plan.waste, 1, TILTS[this.#pile.length % TILTS.length]);
  }

  show(position, plan) {
    const before = this.#position;
    const rearranged = plan !== this.#plan || !before;
    this.#finishDealing();
    this.#position = position;
    this.#plan = plan;

    const inColumns = new Set(position.columns.flat());
    const unturned = position.stock > before?.stock ? before.waste : null;
    const pile = this.#pile.filter((card) => !inColumns.has(card) && card !== unturned);
    const depth = pile.indexOf(position.waste);
    this.#pile = depth < 0 ? [...pile, position.waste] : pile.slice(0, depth + 1);
    for (const card of this.#cards.keys()) {
      if (!inColumns.has(card) && !this.#pile.includes(card)) this.#takeAway(card);
    }

    this.#layWaste();
    // Only what has changed is touched: a tap has one frame to show, on a slow phone too.
    position.columns.forEach((cards, i) => {
      if (rearranged || cards.length !== before.columns[i].length) this.layColumn(i);
    });
    if (rearranged || position.stock !== before.stock) this.#layStock();
    if (position.stock === before?.stock - 1) this.#turnOver(this.#cards.get(position.waste));
    this.#showRun(position.run > (before?.run ?? Infinity));
  }

  /** Hold a column's end card away from its place, or with no offset let it glide back. */
  drag(column, offset) {
    const node = this.#endCard(column);
    if (!node) return;
    this.#finishDealing();
    node.classList.toggle("held", Boolean(offset));
    if (!offset) return this.layColumn(column - 1);
    const home = this.#place(column - 1, this.#position.columns[column - 1].length - 1);
    const { card, pile } = this.#plan;
    node.style.transform = pose({ x: home.x + offset.x, y: home.y + offset.y }, card / pile);
    node.style.zIndex = ++this.#layer;
  }

  shake(column) {
    const node = this.#endCard(column);
    const translate = [0, -9, 8, -5, 3, 0].map((percent) => `${(percent * this.#plan.card) / 100}px`);
    if (node) animate(node, { translate }, 300);
  }

  /** Send rings out from the waste. Confetti would hide the cards in the middle of a run. */
  ring(times) {
    this.ripple.style.translate = at(this.#plan.waste);
    const spreading = { scale: [1, 1.9], opacity: [1, 0] };
    animate(this.ripple, spreading, { duration: 480, delay: 140, iterations: times, easing: "ease-out" });
  }

  /** Number the cards of a hint in playing order. */
  number(cards) {
    for (const [card, node] of this.#cards) {
      const step = cards.indexOf(card) + 1;
      if (step) node.dataset.step = step;
      else delete node.dataset.step;
    }
  }

  layColumn(i) {
    const cards = this.#position.columns[i];
    cards.forEach((card, row) => {
      const node = this.#put(
        card,
        "column",
        this.#place(i, row),
        this.#plan.card / this.#plan.pile,
        0,
      );
      node.classList.toggle("covered", row < cards.length - 1);
      node.classList.remove("buried");
    });
  }

  #layWaste() {
    this.#pile.forEach((card, depth) => {
      const buried = depth < this.#pile.length - WASTE_SHOWN;
      if (buried && this.#cards.get(card).classList.contains("buried")) return;
      const node = this.#put(card, "waste", this.#plan.waste, 1, TILTS[depth % TILTS.length]);
      node.classList.remove("covered");
      node.classList.toggle("buried", buried);
    });
  }

  // The top card stays under the thumb and the fan behind it shortens.
  #layStock() {
    const { x, y, spread } = this.#plan.stock;
    const left = this.#position.stock;
    this.backs.forEach((node, i) => {
      node.hidden = i >= left;
      node.style.translate = at({ x: x + Math.max(left - 1 - i, 0) * spread, y });
    });
    setText(this.count, left);
    this.count.hidden = !left;
    for (const node of [this.count, this.stockName, this.stockWell]) node.style.translate = at({ x, y });
  }

  #showRun(grew) {
    const { run } = this.#position;
    this.run.style.translate = at(this.#plan.run);
    this.run.classList.toggle("shown", run > 1);
    this.run.classList.toggle("long", run > 4);
    if (run > 1) setText(this.runLength, run);
    if (run > 1 && grew)
      animate(this.runLength, { scale: [1.35, 1] }, { duration: 150, easing: EASE });
  }

  #put(card, zone, point, scale, tilt) {
    if (!this.#cards.has(card)) {
      this.#cards.set(
        card,
        this.node.appendChild(el("div", { class: "card", "data-card": card }, face(card))),
      );
    }
    const node = this.#cards.get(card);
    // Whatever moved last lies on top, so a card in the air passes over all the others.
    if (node.dataset.zone !== zone) {
      node.dataset.zone = zone;
      node.style.zIndex = ++this.#layer;
      node.classList.remove("held");
    }
    if (!node.classList.contains("held")) node.style.transform = pose(point, scale, tilt);
    return node;
  }

  #turnOver(node) {
    const lifted = { offset: 0, transform: `${pose(this.#plan.stock)} rotateY(80deg)` };
    animate(node, [lifted], { duration: 200, easing: EASE });
  }

  // Back into the stock after an undo, or into the depths of the waste after a jump forward.
  #takeAway(card) {
    const node = this.#cards.get(card);
    this.#cards.delete(card);
    const away =
      node.dataset.zone === "column"
        ? { transform: pose(this.#plan.waste), opacity: 0 }
        : { transform: `${pose(this.#plan.stock)} rotateY(90deg)` };
    const animation = animate(node, [away], { duration: 140, easing: "ease-in" });
    if (animation) animation.onfinish = animation.oncancel = () => node.remove();
    else node.remove();
  }

  #finishDealing() {
    for (const animation of this.#dealing.splice(0)) animation?.cancel();
  }

  #endCard(column) {
    return this.#cards.get(this.#position.columns[column - 1].at(-1));
  }

  #place(i, row) {
    const { columns, top, card, step } = this.#plan;
    return { x: columns[i], y: top + row * step + (card * ASPECT) / 2 };
  }
}

const at = ({ x, y }) => `${x}px ${y}px`;
// One property, so that a move starts one transition and not three.
const pose = ({ x, y }, scale = 1, tilt = 0) => `translate(${x}px, ${y}px) scale(${scale}) rotate(${tilt}deg)`;
