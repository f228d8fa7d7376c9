// Tells the server this device's time zone, which decides whose day it is.

const pair = `par45-zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const known = () => document.cookie.split("; ").includes(pair);
const wasKnown = known();
document.cookie = `${pair}; path=/; max-age=31536000; samesite=lax`;

// `data-day` is the date that the server took it to be here.
const drawnFor = document.querySelector("[data-day]")?.dataset.day;
const now = new Date();
const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
if (!wasKnown && known() && drawnFor && drawnFor !== today) location.replace(location.href.split("#")[0]);
