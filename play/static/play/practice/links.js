// Games in addresses: those that practice opens, and those for a review and a new course.

import { gettext } from "../../common/i18n.js";
import { withRandomDeals } from "../engine/deals.js";
import { HOLES, parseDeals } from "../engine/numbers.js";
import { Refusal } from "../engine/rules.js";
import { Game } from "./game.js";

export const DEFAULT_RULES = "queens";
const LONGEST_LINE = 500;

/** The game that an address asks for, or null if it asks for none. Throws a Refusal. */
export function linkedGame({ hash, search }) {
  // Our links use the fragment, which a browser never sends. Older ones use the query.
  return gameFrom(new URLSearchParams(hash.slice(1))) ?? gameFrom(new URLSearchParams(search));
}

function gameFrom(query) {
  if (!["deal", "deals", "rules"].some((name) => query.has(name))) return null;
  const deals = withRandomDeals(parseDeals(query.get("deals") ?? query.get("deal") ?? ""), 1);
  const line = deals.length === 1 ? query.get("line") : null;
  if (line?.length > LONGEST_LINE)
    throw new Refusal("bad_input", gettext("Its line of moves is too long."));
  return Game.start(deals, query.get("rules")?.toLowerCase() || DEFAULT_RULES, line);
}

/** The server's review of the hole that `game` is on. Following it is what tells the server. */
export function reviewUrl({ deals, hole, rules, hand, peeked }) {
  const query = new URLSearchParams({ deal: deals[hole - 1], rules, line: hand.line });
  if (peeked) query.set("peeked", 1);
  return `/review?${query}`;
}

let course = { id: null, url: null };

/** The form for a course of this game's deals. A single hole keeps the eight it is first given. */
export function courseUrl({ id, deals, rules }) {
  if (course.id !== id)
    course = { id, url: `/new?deals=${withRandomDeals(deals, HOLES).join(",")}&rules=${rules}` };
  return course.url;
}
