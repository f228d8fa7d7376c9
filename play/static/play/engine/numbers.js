// Deal numbers as people type them: the common forms of golfengine/numbers.py.

import { gettext, ngettext } from "../../common/i18n.js";
import { FIRST_TWISTER_DEAL } from "./deals.js";
import { Refusal } from "./rules.js";

export const HOLES = 9;
const MAX_DIGITS = 20;
const MAX_SHOWN = 30;

/** The deals in `text` as strings: none, one for a hole, or nine different ones for a round. */
export function parseDeals(text) {
  const entries =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[^\s,;#]+/g) ?? [];
  const deals = entries.flatMap(parseEntry);
  if (deals.length > 1 && deals.length !== HOLES) {
    const read = { count: deals.length, deals: deals.slice(0, MAX_SHOWN).join(" · ") };
    throw bad(
      gettext("Give one deal number, or nine for a round. This reads as %(count)s: %(deals)s.", read),
    );
  }
  const deal = deals.find((each, i) => deals.indexOf(each) !== i);
  if (deal)
    throw bad(gettext("Deal %(deal)s is repeated: the nine holes must all be different.", { deal }));
  return deals;
}

function parseEntry(entry) {
  const [, from = entry, to = entry] = entry.match(/^([^-–]+)[-–](.+)$/) ?? [];
  const first = parseNumber(from, entry);
  const size = parseNumber(to, entry) - first + 1n;
  const values = { entry: shortened(entry), size };
  if (size < 1) throw bad(gettext("“%(entry)s” runs backwards: put the lower number first.", values));
  if (size > HOLES) {
    const message = ngettext(
      "“%(entry)s” is a range of %(size)s deal, and a round has nine.",
      "“%(entry)s” is a range of %(size)s deals, and a round has nine.",
      Number(size),
      values,
    );
    throw bad(message);
  }
  return Array.from({ length: Number(size) }, (_, i) => String(first + BigInt(i)));
}

function parseNumber(text, entry) {
  const [, prefix, digits] = text.match(/^(ms|-)?0*(\d+)$/) ?? [];
  const values = { entry: shortened(entry), most: MAX_DIGITS, limit: FIRST_TWISTER_DEAL };
  if (!digits) throw bad(gettext("“%(entry)s” is not a whole number.", values));
  if (prefix === "-" || digits === "0") {
    throw bad(gettext("“%(entry)s” is too low: deal numbers start at 1.", values));
  }
  if (digits.length > MAX_DIGITS) {
    throw bad(gettext("“%(entry)s” is too long: a deal has at most %(most)s digits.", values));
  }
  if (prefix && BigInt(digits) >= FIRST_TWISTER_DEAL) {
    throw bad(gettext("“%(entry)s” is another shuffle: “ms” numbers work below %(limit)s.", values));
  }
  return BigInt(digits);
}

const bad = (message) => new Refusal("bad_input", message);

const shortened = (entry) => (entry.length > MAX_SHOWN ? `${entry.slice(0, MAX_SHOWN)}…` : entry);
