// Times and dates in the device's own zone. `data-text` is a phrase to put one in.

import { LOCALE } from "./i18n.js";

const HALF_A_YEAR_MS = 182 * 24 * 3600 * 1000;
const DAY = { day: "numeric", month: "short" };
const FORMATS = {
  date: { ...DAY, year: "numeric" },
  moment: { ...DAY, weekday: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
};

export function showLocalTimes(root) {
  for (const element of root.querySelectorAll("[data-local]")) {
    const { local, text = "%(date)s" } = element.dataset;
    const date = new Date(element.getAttribute("datetime"));
    const faraway = Math.abs(date - Date.now()) > HALF_A_YEAR_MS;
    const format = { ...FORMATS[local], ...(faraway && { year: "numeric" }) };
    element.textContent = text.replace("%(date)s", written(date, format));
  }
}

// CLDR leaves out that French writes the first of a month as an ordinal.
function written(date, format) {
  const text = date.toLocaleString(LOCALE, format);
  return LOCALE.startsWith("fr") && date.getDate() === 1 ? text.replace("1", "1er") : text;
}
