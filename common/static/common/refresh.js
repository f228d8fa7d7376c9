// An element with `data-refresh="milliseconds"` and an id is fetched again until it drops the attribute.

import { showLocalTimes } from "./times.js";

function watch(element) {
  if (!element.dataset.refresh) return;
  setTimeout(async () => {
    let current = element;
    try {
      const response = await fetch(location.href);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      showLocalTimes(page);
      const fresh = page.getElementById(element.id);
      if (response.ok && fresh && changed(element, fresh)) {
        element.replaceWith(fresh);
        current = fresh;
      }
    } catch {
      // Offline for now: the next try may get through.
    }
    watch(current);
  }, Number(element.dataset.refresh));
}

// Replacing what has not changed would only take the focus away.
const changed = (one, other) =>
  one.textContent !== other.textContent || one.dataset.refresh !== other.dataset.refresh;

document.querySelectorAll("[data-refresh]").forEach(watch);
