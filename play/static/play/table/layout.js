// Where everything lies on a board of a given size. Sizes here are in card widths; points are centres.

import { COLUMNS, DEPTH, STOCK } from "../engine/deals.js";

export const ASPECT = 1.4;
const PITCH = 1.085;
const SPAN = (COLUMNS - 1) * PITCH + 1;
// The least of a covered card that still shows its whole index, and the most worth showing.
const TIGHT_STEP = 0.48;
const LARGE_PRINT_STEP = 0.6;
const LOOSE_STEP = 0.8;
const GAP = 0.3;
const SIDE = 2.1;
const WIDEST_CARD_PX = 150;
const COMFORTABLE_CARD_PX = 80;

/**
 * Pixels for a board: `card` and `pile` are the widths of a card in a column and on a pile, `step`
 * is what shows of a covered card, and `stock.spread` is the signed distance between its cards.
 */
export function layout(width, height, { leftHanded, largePrint }) {
  const tight = largePrint ? LARGE_PRINT_STEP : TIGHT_STEP;
  const under = Math.min(width / SPAN, height / (columnHeight(tight) + GAP + ASPECT), WIDEST_CARD_PX);
  const aside = Math.min(width / (SPAN + GAP + SIDE), height / columnHeight(tight), WIDEST_CARD_PX);
  // Piles under the columns read better, so they move aside only to make small cards larger.
  const beside = aside > under && under < COMFORTABLE_CARD_PX;
  const card = beside ? aside : under;
  const plan = (beside ? pilesBeside : pilesUnder)(height / card, tight);

  const side = leftHanded ? -1 : 1;
  const point = ({ x, y }) => ({ x: width / 2 + side * x * card, y: y * card });
  const middle = point({ x: plan.middle, y: 0 }).x;
  return {
    card,
    pile: plan.pile * card,
    step: plan.step * card,
    pitch: PITCH * card,
    top: plan.top * card,
    columns: Array.from(
      { length: COLUMNS },
      (_, i) => middle + (i - (COLUMNS - 1) / 2) * PITCH * card,
    ),
    waste: point(plan.waste),
    run: { ...point(plan.run), room: plan.run.room * card },
    stock: { ...point(plan.stock), spread: (side * plan.fan * card) / (STOCK - 1) },
  };
}

const columnHeight = (step) => ASPECT + (DEPTH - 1) * step;

// Spare height goes first to larger piles and looser columns, which is what a tall phone needs.
function pilesUnder(height, tight) {
  const spare = height - columnHeight(tight) - GAP - ASPECT;
  const pile = Math.min(1 + (spare * 0.27) / ASPECT, 1.75);
  const step = Math.min(tight + (spare * 0.24) / (DEPTH - 1), LOOSE_STEP);
  const column = columnHeight(step);
  const air = height - column - pile * ASPECT;
  const gap = Math.min(Math.max(GAP, air * 0.5), 1.5);
  const top = (air - gap) * 0.55;
  const y = top + column + gap + (pile * ASPECT) / 2;
  return {
    middle: 0,
    top,
    step,
    pile,
    run: { x: -1.18 * pile - 0.9, y, room: 1.55 },
    waste: { x: -0.68 * pile, y },
    stock: { x: 0.6 * pile, y },
    fan: Math.min(SPAN / 2 - 1.1 * pile, 1.5 * pile),
  };
}

function pilesBeside(height) {
  const pile = Math.min((height - GAP) / 2 / ASPECT, 1.25);
  const step = Math.min((height - ASPECT) / (DEPTH - 1), 0.62);
  const used = Math.max(columnHeight(step), 2 * pile * ASPECT + GAP);
  const top = (height - used) / 2;
  const edge = (SPAN + GAP + SIDE) / 2;
  const x = edge - SIDE + pile / 2;
  const y = top + (pile * ASPECT) / 2;
  return {
    middle: -(GAP + SIDE) / 2,
    top,
    step,
    pile,
    run: { x: edge - (SIDE - pile) / 2 + 0.05, y, room: SIDE - pile },
    waste: { x, y },
    stock: { x, y: top + used - (pile * ASPECT) / 2 },
    fan: SIDE - pile,
  };
}
