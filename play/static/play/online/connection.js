// Shows the state of the connection: always in a word, and in a sentence when something is wrong.

import { gettext, isolate } from "../../common/i18n.js";
import { byId } from "../table/dialogs.js";
import { notice } from "../table/voice.js";

// A blip that mends itself in this time is not worth a sentence.
const GRACE_MS = 1500;
// Fewer could be a server that has only just come back.
const FAILURES_WHEN_BLOCKED = 3;
const PRACTICE = { label: gettext("Practice"), href: "/practice/" };
const SIGN_IN = { label: gettext("Sign in"), href: `/signin?next=${encodeURIComponent(location.pathname)}` };

const STATES = {
  live: [gettext("Connected")],
  slow: [gettext("Saving…")],
  busy: [gettext("Saving…"), gettext("The server is busy. Your moves are kept and will be sent again.")],
  lost: [
    gettext("Reconnecting…"),
    gettext("The server is out of reach. This round goes on when it is back."),
    PRACTICE,
  ],
  blocked: [
    gettext("Reconnecting…"),
    gettext("The server answers, but something on the way blocks live play. Try another network, or ask the host to let websockets through their proxy."),
    PRACTICE,
  ],
  offline: [gettext("Offline"), gettext("You are offline. This round goes on when you are back."), PRACTICE],
  crowded: [gettext("Waiting"), gettext("Too many tabs or moves at once. Trying again shortly.")],
  "signed-out": [gettext("Signed out"), gettext("You are no longer signed in as this round’s player."), SIGN_IN],
  gone: [gettext("Disconnected"), gettext("This round is no longer yours to play."), { label: gettext("Home"), href: "/" }],
};

const SWITCH = { label: gettext("Switch player"), href: `/switch?next=${encodeURIComponent(location.pathname)}` };

let shown = null;
let timer = null;
let failuresWhileUp = 0;
let otherPlayer = "";

addEventListener("player-changed", ({ detail }) => {
  otherPlayer = detail.back ? "" : document.documentElement.dataset.playing;
  if (shown === "signed-out") draw();
});

export const explanation = (status) => wordsFor(status)[1];

function wordsFor(state) {
  if (state !== "signed-out" || !otherPlayer) return STATES[state];
  const name = { name: isolate(otherPlayer) };
  return [gettext("Waiting"), gettext("%(name)s is playing on this device now. This round waits for its player.", name), SWITCH];
}

export function showConnection(status) {
  if (status !== "lost") show(status);
  else if (!navigator.onLine) show("offline");
  else {
    if (shown !== "blocked") show("lost");
    lookForBlock();
  }
}

/** Called after each failed attempt: a server that serves pages but no socket is not down. */
async function lookForBlock() {
  const up = await fetch("/healthz").then((answer) => answer.ok, () => false);
  if (shown !== "lost" && shown !== "blocked") return;
  failuresWhileUp = up ? failuresWhileUp + 1 : 0;
  show(failuresWhileUp < FAILURES_WHEN_BLOCKED ? "lost" : "blocked");
}

function show(state) {
  if (state === "live") failuresWhileUp = 0;
  if (state === shown) return;
  shown = state;
  draw();
}

function draw() {
  const state = shown;
  const [word, sentence, action] = wordsFor(state);
  byId("connection").textContent = word;
  byId("connection").dataset.state = state;
  clearTimeout(timer);
  const explain = () => notice("connection", sentence, action);
  if (state === "lost") timer = setTimeout(explain, GRACE_MS);
  else explain();
}
