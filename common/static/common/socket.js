import { inLanguage } from "./i18n.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8000;
const CONNECTION_LOST = 1006;
// A dead relay, or a phone that changes network, leaves a socket that looks open and says nothing.
const HEARTBEAT = '{"type":"heartbeat"}';
const QUIET_MS = 15000;
const ANSWER_MS = 8000;
const ANSWER_ON_RETURN_MS = 1000;

/**
 * A JSON websocket that reconnects by itself, also when the line has gone silent.
 * `onClose(code)` may return false to stay closed until `reconnect()`.
 */
export class LiveSocket {
  #socket = null;
  #timer = null;
  #silence = null;
  #failures = 0;

  constructor(path, { onMessage, onOpen = () => {}, onClose = () => {} }) {
    this.url = inLanguage(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`).href;
    this.handlers = { onMessage, onOpen, onClose };
    const hurry = () => {
      if (document.hidden) return;
      if (this.open) this.#beat(ANSWER_ON_RETURN_MS);
      else if (this.#timer !== null) this.reconnect();
    };
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
    addEventListener("offline", () => this.#socket && this.#closed(CONNECTION_LOST));
    this.reconnect();
  }

  get open() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  send(message) {
    if (this.open) this.#socket.send(JSON.stringify(message));
  }

  /** Take the connection for lost unless the server says something within `ms`. */
  expectWord(ms = ANSWER_MS) {
    this.#afterSilence(ms, () => this.#closed(CONNECTION_LOST));
  }

  /** Drop the connection, and whatever it has yet to deliver, without calling `onClose`. */
  close() {
    clearTimeout(this.#timer);
    clearTimeout(this.#silence);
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
    this.expectWord(QUIET_MS);
    this.#socket.onopen = () => {
      this.#heard();
      this.handlers.onOpen();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#heard();
      if (data !== HEARTBEAT) this.handlers.onMessage(JSON.parse(data));
    };
    this.#socket.onclose = ({ code }) => this.#closed(code);
  }

  #heard() {
    this.#afterSilence(QUIET_MS, () => this.#beat(ANSWER_MS));
  }

  #beat(patience) {
    this.#socket.send(HEARTBEAT);
    this.expectWord(patience);
  }

  #afterSilence(ms, run) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(run, ms);
  }

  #closed(code) {
    this.close();
    if (this.handlers.onClose(code) === false) return;
    // The jitter keeps a roomful of players from returning to a restarted server all at once.
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random() / 2));
  }
}
