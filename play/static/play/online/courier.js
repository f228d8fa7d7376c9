// Carries an outbox to the round's socket, through drops, restarts and refusals, each move once.

import { LiveSocket } from "../../common/socket.js";

const LOGIN_ENDED = 4401;
const NOT_YOURS = 4404;
const TOO_MANY = 4429;
const SLOW_MS = 1200;
const RESEND_MS = 1000;
const CROWDED_MS = 15000;
const FAILURES_BEFORE_ASKING = 3;

export class Courier {
  #outbox;
  #on;
  #socket;
  #opening = true;
  // The server answers in order, so the oldest of these is the one that the next answer is for.
  #unanswered = [];
  #sent = new WeakSet();
  #paused = false;
  #failures = 0;
  #loginRetried = false;
  #timers = {};

  /**
   * `on.state(state, { opening, caughtUp, dropped, refusal })` follows each word from the server, and
   * `on.status(name)` the connection: live, slow, busy, lost, crowded, signed-out or gone.
   */
  constructor(path, outbox, on) {
    this.#outbox = outbox;
    this.#on = on;
    this.#socket = new LiveSocket(path, {
      onOpen: () => this.#watch(),
      onMessage: (message) => this.#receive(message),
      onClose: (code) => this.#closed(code),
    });
  }

  /** Send whatever is new in the outbox. */
  flush() {
    if (this.#opening || this.#paused) return;
    const idle = !this.#unanswered.length;
    for (const entry of this.#outbox.entries.filter((entry) => !this.#sent.has(entry))) {
      this.#sent.add(entry);
      this.#unanswered.push(entry);
      this.#socket.send(entry.message);
    }
    if (idle) this.#watch();
  }

  /** Connect afresh. The server pushes nothing, so this is also how to ask for the state. */
  refresh() {
    this.#forgetConnection();
    this.#socket.reconnect();
    this.#after("opening", SLOW_MS, () => this.#opening && this.#on.status("lost"));
  }

  #receive(message) {
    if (this.#opening) this.#opened(message);
    else if (this.#unanswered.shift() === this.#outbox.entries[0]) this.#answered(message);
    // Any other answer is to a move that was behind a refused one, and tells us nothing new.
    this.flush();
    this.#watch();
  }

  #opened(state) {
    this.#opening = this.#loginRetried = false;
    this.#failures = 0;
    this.#on.status("live");
    const caughtUp = this.#outbox.resume(state);
    this.flush();
    this.#on.state(state, { opening: true, caughtUp });
  }

  #answered(answer) {
    if (answer.code === "retry" || answer.code === "rate_limited") return this.#pause();
    this.#on.status("live");
    if (answer.type === "state")
      return this.#on.state(answer, { caughtUp: this.#outbox.confirm(answer) });
    this.#outbox.reset(answer.state);
    this.#on.state(
      answer.state,
      answer.code === "out_of_step" ? { caughtUp: true, dropped: true } : { refusal: answer },
    );
  }

  #pause() {
    this.#paused = true;
    this.#on.status("busy");
    this.#after("resend", RESEND_MS, () => {
      this.#paused = false;
      this.#sent = new WeakSet();
      this.flush();
    });
  }

  #watch() {
    clearTimeout(this.#timers.slow);
    if (this.#paused || !(this.#opening || this.#unanswered.length)) return;
    if (!this.#opening) this.#after("slow", SLOW_MS, () => this.#on.status("slow"));
    this.#socket.expectWord();
  }

  #closed(code) {
    this.#forgetConnection();
    if (code === LOGIN_ENDED && !this.#loginRetried) {
      // The cookie may have been renewed since this socket opened.
      this.#loginRetried = true;
      return true;
    }
    const status = { [LOGIN_ENDED]: "signed-out", [NOT_YOURS]: "gone", [TOO_MANY]: "crowded" }[
      code
    ];
    this.#on.status(status ?? "lost");
    if (code === TOO_MANY) this.#after("resend", CROWDED_MS, () => this.refresh());
    if (!status && (this.#loginRetried || ++this.#failures >= FAILURES_BEFORE_ASKING))
      this.#askWhy();
    return !status;
  }

  // A refused handshake looks like a dead server, but the round's own page can tell them apart.
  async #askWhy() {
    const page = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(
      () => null,
    );
    const refused = page?.type === "opaqueredirect" || [401, 403, 404].includes(page?.status);
    if (!refused || !this.#opening) return;
    this.#socket.close();
    this.#forgetConnection();
    this.#on.status("signed-out");
  }

  #forgetConnection() {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#opening = true;
    this.#paused = false;
    this.#unanswered = [];
    this.#sent = new WeakSet();
  }

  #after(name, wait, run) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(run, wait);
  }
}
