// Deal numbers as people type them: the common forms of golfengine/numbers.py.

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
    const read = `${deals.length}: ${deals.slice(0, MAX_SHOWN).join(" · ")}`;
    throw bad(`Give one deal number, or nine for a round. This reads as ${read}.`);
  }
  const repeated = deals.find((deal, i) => deals.indexOf(deal) !== i);
  if (repeated) throw bad(`Deal ${repeated} is repeated: the nine holes must all be different.`);
  return deals;
}

function parseEntry(entry) {
  const [, from = entry, to = entry] = entry.match(/^([^-–]+)[-–](.+)$/) ?? [];
  const first = parseNumber(from, entry);
  const size = parseNumber(to, entry) - first + 1n;
  if (size < 1) throw bad(`${quote(entry)} runs backwards: put the lower number first.`);
  if (size > HOLES) throw bad(`${quote(entry)} is a range of ${size} deals, and a round has nine.`);
  return Array.from({ length: Number(size) }, (_, i) => String(first + BigInt(i)));
}

function parseNumber(text, entry) {
  const [, prefix, digits] = text.match(/^(ms|-)?0*(\d+)$/) ?? [];
  if (!digits) throw bad(`${quote(entry)} is not a whole number.`);
  if (prefix === "-" || digits === "0") {
    throw bad(`${quote(entry)} is too low: deal numbers start at 1.`);
  }
  if (digits.length > MAX_DIGITS) {
    throw bad(`${quote(entry)} is too long: a deal has at most ${MAX_DIGITS} digits.`);
  }
  if (prefix && BigInt(digits) >= FIRST_TWISTER_DEAL) {
    throw bad(`${quote(entry)} is another shuffle: “ms” numbers work below ${FIRST_TWISTER_DEAL}.`);
  }
  return BigInt(digits);
}

const bad = (message) => new Refusal("bad_input", message);

const quote = (entry) => `“${entry.slice(0, MAX_SHOWN)}${entry.length > MAX_SHOWN ? "…" : ""}”`;
