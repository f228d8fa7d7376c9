// Counts down to each <time data-countdown>, on the server's clock since a phone's may be wrong.

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const WARN_FROM = 15 * MINUTE;

function spell(seconds) {
  const part = (unit, within = Infinity) => Math.floor((seconds % within) / unit);
  if (seconds >= 2 * DAY) return `${part(DAY)} days`;
  if (seconds >= HOUR) return `${part(HOUR)} h ${part(MINUTE, HOUR)} min`;
  return `${part(MINUTE)}:${`${part(1, MINUTE)}`.padStart(2, "0")}`;
}

for (const time of document.querySelectorAll("time[data-countdown]")) {
  const deadline = Date.now() + (Date.parse(time.dateTime) - Date.parse(time.dataset.countdown));
  const tick = () => {
    const left = Math.ceil((deadline - Date.now()) / 1000);
    if (left < 0) return location.reload();
    time.textContent = `in ${spell(left)}`;
    time.classList.toggle("tag", left <= WARN_FROM);
    setTimeout(tick, 1000);
  };
  tick();
}
