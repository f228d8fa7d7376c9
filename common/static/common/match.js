import { gettext, isolate, ngettext } from "./i18n.js";

/** How a player's match stands, from a knockout round's `matches`. Empty if they have none. */
export function matchLine(matches, playerId) {
  const match = matches?.find(({ players }) => players.some(({ id }) => id === playerId));
  if (!match) return "";
  const side = match.players.findIndex(({ id }) => id === playerId);
  const lead = side ? -match.lead : match.lead;
  const values = { name: isolate(match.players[1 - side].name), count: Math.abs(lead), thru: match.thru };
  if (match.winner === playerId) return gettext("You have won your match against %(name)s.", values);
  if (match.winner !== null) return gettext("%(name)s has won your match.", values);
  if (match.thru === 0) return gettext("You play %(name)s.", values);
  if (lead === 0) return gettext("You are level with %(name)s after hole %(thru)s.", values);
  if (lead > 0) {
    return ngettext(
      "You lead %(name)s by %(count)s hole, after hole %(thru)s.",
      "You lead %(name)s by %(count)s holes, after hole %(thru)s.",
      lead,
      values,
    );
  }
  return ngettext(
    "%(name)s leads you by %(count)s hole, after hole %(thru)s.",
    "%(name)s leads you by %(count)s holes, after hole %(thru)s.",
    -lead,
    values,
  );
}
