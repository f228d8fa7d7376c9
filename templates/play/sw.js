/* global CONFIG -- play/pages.py puts it above this line */

// The cache is filled from a fixed list of pages that read no login. Nothing is added later,
// so a signed-in page or an API answer cannot end up in it. It holds one language, which each page
// names as it loads. The worker is the same in all: replacing it can strand a page that is loading.

const PREFIX = "par45-";
const CACHE = `${PREFIX}${CONFIG.release}`;
const PATIENCE_MS = 3000;
const BROUGHT_FOR_MS = 1000;
const FILES = [...CONFIG.files, ...Object.values(CONFIG.catalogues)];

let speaking = Promise.resolve();
// By address, for the moment between a form's answer and the browser's asking for it.
const brought = new Map();

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  speaking = speaking.then(() => speak(event.data)).catch(() => {});
  event.waitUntil(speaking);
  // A page that was on its way while this worker took over was missed then.
  event.waitUntil(self.clients.claim());
});

self.addEventListener("push", (event) => {
  const { text, url, topic } = event.data.json();
  const details = { body: text, data: url, tag: topic, renotify: true, icon: CONFIG.icon };
  event.waitUntil(self.registration.showNotification("Par 45", details));
});
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(new URL(event.notification.data, location.origin).href));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  // An upload is left alone: some browsers lose its file on the way through a worker.
  if (origin !== location.origin || request.headers.get("Content-Type")?.startsWith("multipart/")) return;
  const reads = request.method === "GET";
  if (reads && FILES.includes(pathname)) {
    event.respondWith(kept(pathname).then((copy) => copy ?? fetch(request)));
  } else if (reads && CONFIG.pages.includes(pathname)) {
    event.respondWith(freshOrKept(request, pathname));
  } else if (request.mode === "navigate" && !pathname.startsWith("/api/")) {
    // The installed icon opens Today, and is no link from another page.
    const launched = reads && pathname === "/" && !request.referrer;
    event.respondWith(navigate(request).catch(() => (launched ? Response.redirect(CONFIG.practice) : kept(CONFIG.offline))));
  }
});

/**
 * Play is answered with its table (play/bringing.py). The browser is redirected to it all the same,
 * so that Back and a reload send no form.
 */
async function navigate(request) {
  const ready = request.method === "GET" && brought.get(request.url);
  brought.clear();
  if (ready) return ready;
  const response = await fetch(request);
  if (!response.headers.has("Content-Location")) return response;
  const { href } = new URL(response.headers.get("Content-Location"), request.url);
  brought.set(href, new Response(response.body, response));
  setTimeout(() => brought.delete(href), BROUGHT_FOR_MS);
  return Response.redirect(href, 303);
}

/** Never in a window that shows something else, which may be a hand in play. */
async function visit(url) {
  const open = (await self.clients.matchAll()).find((client) => client.url === url);
  if (!open) return self.clients.openWindow(url);
  await open.focus();
  await open.navigate(url);
}

async function fill() {
  const cache = await caches.open(CACHE);
  // Asked for with no language, a page comes in the one that this device reads.
  const page = await fetch(CONFIG.offline);
  await Promise.all([cache.addAll(CONFIG.files), speak(page.headers.get("Content-Language"))]);
}

async function speak(language) {
  const cache = await caches.open(CACHE);
  if ((await kept(CONFIG.offline))?.headers.get("Content-Language") === language) return;
  const pages = CONFIG.pages.map((path) => `${path}?language=${language}`);
  const before = await cache.keys();
  // All or nothing, so that a failure leaves the last language whole.
  await cache.addAll([...pages, CONFIG.catalogues[language]].filter(Boolean));
  const wanted = [...CONFIG.files, ...pages, CONFIG.catalogues[language]];
  const unwanted = ({ url }) => !wanted.includes(url.slice(location.origin.length));
  await Promise.all(before.filter(unwanted).map((request) => cache.delete(request)));
}

async function install() {
  await fill();
  await self.skipWaiting();
}

async function activate() {
  // The worker before this one, if it took over while this one was installing, has deleted the cache.
  if (!(await caches.has(CACHE))) await fill();
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

function kept(path) {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true, ignoreSearch: true });
}

/** The network first, so that a release shows at once, unless it is down or barely there. */
async function freshOrKept(request, path) {
  // Asked for by path alone: the query names a practice game, which is not the server's business.
  const fresh = fetch(path, { redirect: request.redirect });
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, slow]).catch(() => null);
  return response?.ok ? response : ((await kept(path)) ?? fresh);
}
