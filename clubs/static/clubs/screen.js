// The big screen. It never reloads, which would leave full screen and let the display sleep.

import { follow } from "../courses/follow.js";
import "./screen/awake.js";
import { tick } from "./screen/clock.js";
import { announceClearances, clearances, glide, places } from "./screen/motion.js";
import { restart, showPages } from "./screen/pages.js";

const PARTS = ["heading", "stage", "take-away"];
const RETRY_MS = 5000;
const NOTICE_MS = 15_000;
// The code changes each morning, and no feed says so.
const AT_LEAST_EVERY_MS = 60_000;

// As the server drew them, before this page marked them.
const drawn = new Map(PARTS.map((id) => [id, document.getElementById(id).cloneNode(true)]));
let timer = null;
let fetching = false;
let again = false;

function show(page) {
  const old = document.getElementById("stage");
  const before = { places: places(), cleared: clearances() };
  for (const id of PARTS) {
    const fresh = page.getElementById(id);
    if (fresh.isEqualNode(drawn.get(id))) continue;
    drawn.set(id, fresh.cloneNode(true));
    document.getElementById(id).replaceWith(fresh);
  }
  const stage = document.getElementById("stage");
  const sameKind = stage.classList[0] === old.classList[0];
  // A ruling corrects the podium without unveiling it again.
  if (sameKind && stage !== old) stage.classList.add("seen");
  if (!sameKind) restart();
  tick();
  showPages();
  if (sameKind) glide(before.places);
  announceClearances(before.cleared);
}

async function update() {
  again = fetching;
  if (fetching) return;
  fetching = true;
  clearTimeout(timer);
  let wait = AT_LEAST_EVERY_MS;
  try {
    const response = await fetch(location.href, { headers: { "X-Refresh": "1" } });
    // The page that says why, such as to someone who is no longer a member.
    if (response.status === 404 || response.redirected) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    wait = RETRY_MS;
  }
  fetching = false;
  timer = setTimeout(update, again ? 0 : wait);
}

setTimeout(() => document.querySelector("main > .notice")?.remove(), NOTICE_MS);
showPages();
follow(document.getElementById("heading").dataset.feed, update);
