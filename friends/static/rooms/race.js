// How a hole went for everyone, in words.

import { gettext, isolate } from "../common/i18n.js";
import { sum } from "../common/scorecard.js";

/** A round's holes, with the one that has ended but is not yet left. */
export const holesOf = ({ scores, score, over, hole }) =>
  over && scores.length < hole ? [...scores, score] : scores;

/** Who leads over the holes in `mine`, among the `rivals` ({ name, holes }) who have got as far. */
export function describeLead(mine, rivals) {
  if (!rivals.length) return gettext("You are the first to finish this hole.");
  const totals = rivals.map(({ name, holes }) => ({ name, total: sum(holes.slice(0, mine.length)) }));
  const best = totals.reduce((leader, each) => (each.total < leader.total ? each : leader));
  const behind = sum(mine) - best.total;
  const values = { name: isolate(best.name), strokes: Math.abs(behind) };
  if (behind < 0) return gettext("You lead %(name)s by %(strokes)s.", values);
  if (behind > 0) return gettext("%(name)s leads you by %(strokes)s.", values);
  return gettext("You are level with %(name)s.", values);
}
