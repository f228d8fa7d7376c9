// A classic script that blocks the first paint, so that a chosen theme never flashes the other.
try {
  const { theme } = JSON.parse(localStorage.getItem("par45.preferences"));
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {
  // Nothing saved, or storage is blocked: the system's theme stands.
}
