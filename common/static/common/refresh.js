// An element with `data-refresh="milliseconds"` and an id is fetched again until it drops the attribute.

import { replace } from "./dom.js";
import { showLocalTimes } from "./times.js";

const waiting = () => [...document.querySelectorAll("[data-refresh]")].filter((each) => each.dataset.refresh);

// Replacing what has not changed would only take the focus away.
const changed = (one, other) =>
  one.textContent !== other.textContent || one.dataset.refresh !== other.dataset.refresh;

async function refresh() {
  const response = await fetch(location.href, { headers: { "X-Refresh": "1" } });
  // The page that says why, such as to someone who has been removed from a group.
  if (response.status === 404) return location.reload();
  if (!response.ok) return;
  if (response.redirected) return location.replace(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  showLocalTimes(page);
  for (const element of waiting()) {
    const fresh = page.getElementById(element.id);
    if (fresh && changed(element, fresh)) replace(element, fresh);
  }
}

function watch() {
  const delays = waiting().map((element) => Number(element.dataset.refresh));
  if (!delays.length) return;
  setTimeout(async () => {
    // If it fails we are offline for now, and the next try may get through.
    if (!document.hidden) await refresh().catch(() => {});
    watch();
  }, Math.min(...delays));
}

watch();
