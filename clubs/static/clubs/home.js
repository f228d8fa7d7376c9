// The club's home: its feed says only that it has changed.

import { pageData } from "../common/dom.js";
import { follow, refresh } from "../courses/follow.js";

const DELAY_A_MEMBER_MS = 100;
const LONGEST_DELAY_MS = 30_000;

const feed = pageData("home-feed");
let seen = feed.version;

follow(feed.socket, ({ version }) => {
  if (version !== seen) refresh({ delay: Math.min(feed.crowd * DELAY_A_MEMBER_MS, LONGEST_DELAY_MS) });
  seen = version;
});
