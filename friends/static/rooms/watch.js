// Someone else's hand, live, on the same table.

import { pageData, setText } from "../common/dom.js";
import { gettext, isolate } from "../common/i18n.js";
import { scorecard } from "../common/scorecard.js";
import { LiveSocket } from "../common/socket.js";
import { followFeed, onBoard } from "../play/online/feed.js";
import { byId } from "../play/table/dialogs.js";
import { Frame } from "../play/table/frame.js";
import { bindKeys } from "../play/table/keys.js";
import { Result } from "../play/table/result.js";
import { notice, say } from "../play/table/voice.js";
import { describeRound } from "../play/table/words.js";
import { reactionBar } from "./reactions.js";
import { followRoom } from "./rivals.js";

const config = pageData();
const name = isolate(config.name);
const STOPPED = {
  4401: gettext("You are no longer signed in."),
  4404: gettext("You can no longer watch this round."),
  4429: gettext("Too many are watching. Try again later."),
};

const refuse = () => say(gettext("You are watching %(name)s. Only they can move.", { name }));
const frame = new Frame({ play: refuse, draw: refuse });
const result = new Result();
const moveFocus = (dx, dy) => () => frame.table.moveFocus(dx, dy);
bindKeys({
  ArrowLeft: moveFocus(-1, 0),
  ArrowRight: moveFocus(1, 0),
  ArrowUp: moveFocus(0, -1),
  ArrowDown: moveFocus(0, 1),
});

let away = false;
let connected = false;
const react = followRoom((others) => {
  away = others.some(({ round, present }) => round === config.round && !present);
  showStatus();
});
if (react) byId("tools").append(reactionBar(react));

if (config.feed) followFeed(config.feed, () => {});
onBoard(({ rematch }) => {
  if (rematch) notice("rematch", gettext("A rematch"), { label: gettext("Take it on"), href: `/c/${rematch}` });
});

new LiveSocket(config.socket, {
  onMessage: show,
  onClose(code) {
    connected = false;
    showStatus(code in STOPPED);
    notice("stopped", STOPPED[code]);
    return !(code in STOPPED);
  },
});

function show(state) {
  connected = true;
  showStatus();
  const hidden = state.type === "hidden";
  byId("board").classList.toggle("veiled", hidden);
  if (!hidden) frame.show(state.hole, state, config.rules);
  setText(byId("score"), state.score);
  setText(byId("subtitle"), gettext("Hole %(hole)s", { hole: state.hole }));
  byId("strip").replaceChildren(scorecard(state.scores, state.scores.length + 1));
  const words = wordsFor(state);
  result.show(words && { ...words, actions: actions() });
}

function showStatus(stopped = false) {
  const node = byId("connection");
  node.dataset.state = connected && !away ? "live" : "lost";
  if (connected) setText(node, away ? gettext("Away") : gettext("Live"));
  else setText(node, stopped ? gettext("Disconnected") : gettext("Reconnecting…"));
}

function wordsFor({ type, status, reason, hole, scores }) {
  if (status === "F")
    return { title: gettext("%(name)s has finished", { name }), text: describeRound(scores) };
  if (status !== "playing")
    return { title: gettext("This round has ended"), text: gettext("Not every hole was played.") };
  if (type === "state") return null;
  const text = {
    ahead: gettext("You can watch a hole once you have finished it yourself."),
    sealed: gettext("This event is sealed, so nobody watches before the close."),
    private: gettext("%(name)s has switched off being watched.", { name }),
  }[reason];
  return { title: gettext("%(name)s is on hole %(hole)s", { name, hole }), text };
}

function actions() {
  const board = { label: gettext("Leaderboard"), href: config.boardUrl };
  if (!config.ownUrl) return [board];
  const label = config.ownUnfinished ? gettext("Back to your round") : gettext("See your scorecard");
  return [{ label, href: config.ownUrl }, board];
}
