// The card table. It draws a position and reports taps; it knows no rules and no network.

import { celebrate, fountain } from "./celebrate.js";
import { layout } from "./layout.js";
import { Pieces } from "./pieces.js";
import { watchPointer } from "./pointer.js";
import { onPreferenceChange, prefers } from "./preferences.js";
import { Spots } from "./spots.js";

const ALL_PIPS_FROM_PX = 72;
const RUN_WORDS_FROM_PX = 70;
const SUITS_FOR_A_GOOD_HOLE = 24;

/** Run `work` once the coming frame is painted. A tap has only that frame to show, on a slow phone too. */
export function afterPaint(work) {
  requestAnimationFrame(() => setTimeout(work));
}

export class Table {
  #board;
  #pieces;
  #spots;
  #plan;
  #position = null;
  #afterLaunch = null;

  /** `play(column)` and `draw()` are called for taps and drops, legal or not. */
  constructor(board, { play, draw }) {
    this.#board = board;
    this.#pieces = new Pieces(board);
    this.#spots = new Spots(board);
    const drag = (column, offset) => {
      this.catchUp();
      board.classList.toggle("dragging", Boolean(offset));
      this.#pieces.drag(column, offset);
    };
    watchPointer(this.#spots, { play, draw, drag });
    // A key or a finger may come sooner than the next frame, and be meant for what it will show.
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => this.catchUp(), { capture: true });
    new ResizeObserver(() => this.#arrange()).observe(board);
    onPreferenceChange(() => this.#arrange());
    this.#arrange();
  }

  /** Draw a position. Cards glide from where they were, unless it is a `fresh` deal. */
  show(position, { fresh = false } = {}) {
    this.#position = position;
    const cleared = position.columns.every((cards) => !cards.length);
    if (cleared && !fresh && !this.#board.classList.contains("cleared")) this.#celebrate();
    this.#board.classList.toggle("cleared", cleared);
    if (fresh) this.#pieces.deal(position, this.#plan);
    else this.#pieces.show(position, this.#plan);
    this.#spots.show(position);
  }

  /**
   * Set off the card just played from `column`, and do nothing else in this frame: `showTheRest()`
   * is called once it is painted. With no column, or no frames to come, it is called now.
   */
  launch(column, showTheRest) {
    if (!column || document.hidden) return showTheRest();
    this.#pieces.launch(column);
    this.#afterLaunch = () => {
      showTheRest();
      // The server may have taken the play back meanwhile.
      this.#pieces.layColumn(column - 1);
    };
    afterPaint(() => this.catchUp());
  }

  /** Show now whatever is waiting for a launched card's frame. */
  catchUp() {
    const work = this.#afterLaunch;
    this.#afterLaunch = null;
    work?.();
  }

  /** Point out `cards` in playing order, or the stock. With neither, take the hint away. */
  hint({ cards = [], stock = false } = {}) {
    this.#pieces.number(cards);
    this.#spots.stock.classList.toggle("hinted", stock);
  }

  /** Mark the end cards of `columns` as fitting. */
  mark(columns) {
    this.#spots.mark(columns);
  }

  /** Throw suits up from among the columns. */
  cheer() {
    const { columns, top, card } = this.#plan;
    fountain(this.#board, { x: columns[3], y: top + card * 3 }, card * 4, SUITS_FOR_A_GOOD_HOLE);
  }

  ring(times) {
    this.#pieces.ring(times);
  }

  shake(column) {
    this.#pieces.shake(column);
  }

  /** Mark the stock as taking no taps for the moment. */
  restStock(resting) {
    this.#spots.stock.setAttribute("aria-disabled", resting);
  }

  /** Lift the stock's top card while its face is on the way from the server. */
  awaitCard(awaited) {
    this.#pieces.backs.forEach((back, i) =>
      back.classList.toggle("lifted", awaited && i === this.#position.stock - 1),
    );
  }

  focus() {
    this.#spots.focus();
  }

  moveFocus(dx, dy) {
    this.#spots.moveFocus(dx, dy);
  }

  #celebrate() {
    const { columns, top, card } = this.#plan;
    celebrate(this.#board, { x: columns[3], y: top + card * 2.5 }, card * 4.5);
  }

  #arrange() {
    const board = this.#board;
    const [leftHanded, largePrint] = [prefers("hand"), prefers("print")];
    const plan = layout(board.clientWidth || 1, board.clientHeight || 1, { leftHanded, largePrint });
    board.classList.toggle("roomy", plan.card >= ALL_PIPS_FROM_PX && !largePrint);
    if (JSON.stringify(plan) === JSON.stringify(this.#plan)) return;
    this.#plan = plan;
    const sizes = {
      card: plan.card,
      pile: plan.pile,
      step: plan.step,
      run: plan.run.room,
      top: plan.top,
      middle: plan.columns[3],
    };
    for (const [name, pixels] of Object.entries(sizes))
      board.style.setProperty(`--${name}`, `${pixels}px`);
    board.classList.toggle("cramped", plan.run.room < RUN_WORDS_FROM_PX);
    this.#spots.arrange(plan);
    if (!this.#position) return;
    // Cards jump to a new layout. Reading a size applies it before gliding is allowed again.
    board.classList.add("still");
    this.#pieces.show(this.#position, plan);
    void board.offsetWidth;
    board.classList.remove("still");
  }
}
