import { inLanguage } from "./i18n.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8000;
const CONNECTION_LOST = 1006;

/**
 * A JSON websocket that reconnects by itself.
 * `onClose(code)` may return false to stay closed until `reconnect()`.
 */
export class LiveSocket {
  #socket = null;
  #timer = null;
  #failures = 0;

  constructor(path, { onMessage, onOpen = () => {}, onClose = () => {} }) {
    this.url = inLanguage(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`).href;
    this.handlers = { onMessage, onOpen, onClose };
    const hurry = () => this.#timer !== null && !document.hidden && this.reconnect();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
    // Left alone, the socket would look open for minutes.
    addEventListener("offline", () => this.#socket && this.#closed(CONNECTION_LOST));
    this.reconnect();
  }

  get open() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  send(message) {
    if (this.open) this.#socket.send(JSON.stringify(message));
  }

  /** Drop the connection, and whatever it has yet to deliver, without calling `onClose`. */
  close() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  reconnect() {
    this.close();
    this.#socket = new WebSocket(this.url);
    this.#socket.onopen = () => this.handlers.onOpen();
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.handlers.onMessage(JSON.parse(data));
    };
    this.#socket.onclose = ({ code }) => this.#closed(code);
  }

  #closed(code) {
    this.close();
    if (this.handlers.onClose(code) === false) return;
    // The jitter keeps a roomful of players from returning to a restarted server all at once.
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random() / 2));
  }
}
