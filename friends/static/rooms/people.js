// A list of people with their hole and score. Each keeps their node, so a tap or the focus is not
// lost when a score changes.

import { el, setText } from "../common/dom.js";
import { gettext, isolate, ngettext, pgettext } from "../common/i18n.js";
import { badge } from "../common/people.js";
import { parText, sum, toPar } from "../common/scorecard.js";

const FULL_TABLE = 35;

export class People {
  #list;
  #mayWatch;
  #items = new Map();

  constructor(list, mayWatch) {
    this.#list = list;
    this.#mayWatch = mayWatch;
  }

  show(entries) {
    const items = new Map(entries.map(({ player: { id } }) => [id, this.#items.get(id) ?? item(id)]));
    this.#items = items;
    for (const entry of entries) this.#fill(items.get(entry.player.id), entry);
    const nodes = [...items.values()].map(({ node }) => node);
    const { children } = this.#list;
    if (nodes.length !== children.length || nodes.some((node, i) => node !== children[i]))
      this.#list.replaceChildren(...nodes);
  }

  #fill({ link, name, par, where, hint }, entry) {
    setText(name, entry.shortName ?? entry.player.name);
    setText(par.firstChild, entry.scores.length ? standing(toPar(entry.scores)) : "");
    par.dataset.short = entry.scores.length ? parText(toPar(entry.scores)) : "";
    setText(where, entry.caption ?? whereabouts(entry));
    link.classList.toggle("present", entry.present === true);
    link.classList.toggle("away", entry.present === false);
    const watchable = this.#mayWatch && entry.watchable && entry.status === "playing";
    const href = watchable ? `/rounds/${entry.round}/watch` : entry.href;
    if (href) link.href = href;
    else link.removeAttribute("href");
    const values = { name: isolate(entry.player.name) };
    const away = entry.present === false && gettext("Away.");
    const watch = watchable && gettext("Watch %(name)s.", values);
    setText(hint, [away, watch].filter(Boolean).join(" "));
  }
}

function item(id) {
  const [name, par, where] = [el("bdi"), el("b", {}, el("span")), el("small")];
  const hint = el("span", { class: "visually-hidden" });
  const watch = el("span", { class: "watch", "aria-hidden": "true" }, gettext("Watch"));
  const link = el("a", { class: "person" }, badge(id), name, par, where, hint, watch);
  return { node: el("li", {}, link), link, name, par, where, hint };
}

function standing(overPar) {
  const values = { gap: Math.abs(overPar) };
  if (!overPar) return pgettext("a score, in very few letters", "on par");
  return overPar < 0
    ? pgettext("a score, in very few letters", "%(gap)s under par", values)
    : pgettext("a score, in very few letters", "%(gap)s over par", values);
}

function whereabouts({ round, status, hole, score, scores, present }) {
  if (!round) return gettext("Not started");
  if (status === "F") return gettext("Finished · %(total)s", { total: sum(scores) });
  if (status !== "playing") return gettext("Did not finish");
  // Whoever has stopped between holes, as many do after the daily's third, is not on the next.
  if (present === false && scores.length && score === FULL_TABLE) {
    const sofar = { score: sum(scores), holes: scores.length };
    return ngettext("%(score)s after %(holes)s hole", "%(score)s after %(holes)s holes", scores.length, sofar);
  }
  if (score === null) return gettext("Hole %(hole)s", { hole });
  if (score <= 0) return gettext("Hole %(hole)s · cleared", { hole });
  const values = { hole, count: score };
  return ngettext("Hole %(hole)s · %(count)s left", "Hole %(hole)s · %(count)s left", score, values);
}
