// The socket to the program. It comes back by itself after a sleep, a lost Wi-Fi or a restart.

/** @import { Dispatch, PageFrame, PageMessage, PageTrouble } from "./frames" */
/** @typedef {"up" | "calling" | "lost" | "refused" | "elsewhere" | "ended"} Link */

// `window.py` gives these reasons for closing a socket.
const COME_AGAIN = 4000;
/** @type {Record<number, Link>} */
const FINAL = { 4001: "elsewhere", 4002: "ended" };
const BEAT_MS = 2000;
const SILENT_BEATS = 2;
const LONGEST_PAUSE_MS = 2000;
const MOST_CALLS = 900; // That is about half an hour. A tap or a look at the page starts afresh.

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Link} */
  #link = "calling";
  #calls = 0;
  #silentBeats = 0;
  #pause = 0;
  #sent = 0;
  #heard = 0;
  #onNews;
  #onLink;

  /**
   * @param {(frame: PageFrame | null, trouble: PageTrouble | null) => void} onNews
   *   The frame is null if it is as it was.
   * @param {(link: Link) => void} onLink
   */
  constructor(onNews, onLink) {
    this.#onNews = onNews;
    this.#onLink = onLink;
    setInterval(() => this.#beat(), BEAT_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
    this.call();
  }

  /** Whether the program has acted on all that was sent. */
  get isAnswered() {
    return this.#heard === this.#sent;
  }

  /**
   * Send a message now or never, since later it might mean something else. Tell whether it went.
   * @param {PageMessage} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#sent += 1;
    return true;
  }

  call() {
    this.#calls = 0;
    this.#open();
  }

  #open() {
    this.#hangUp();
    const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    this.#socket = socket;
    this.#sent = this.#heard = this.#silentBeats = 0;
    socket.onopen = () => this.#look();
    socket.onclose = ({ code }) => void this.#closed(code);
    socket.onmessage = ({ data }) => {
      const { heard, frame, trouble } = /** @type {Dispatch} */ (JSON.parse(data));
      this.#heard = heard;
      this.#silentBeats = this.#calls = 0;
      this.#set("up");
      this.#onNews(frame, trouble);
    };
  }

  #hangUp() {
    clearTimeout(this.#pause);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {number} code */
  async #closed(code) {
    this.#hangUp();
    const final = FINAL[code];
    if (final) return this.#set(final);
    if (++this.#calls > MOST_CALLS) return this.#set("lost");
    if (code !== COME_AGAIN) this.#set("calling");
    const pause = code === COME_AGAIN && this.#calls === 1 ? 0 : 250 * this.#calls;
    this.#pause = setTimeout(() => this.#open(), Math.min(pause, LONGEST_PAUSE_MS));
    // A browser does not say why a socket failed, so an ordinary request has to find that out.
    if (code !== COME_AGAIN && (await isRefused()) && this.#link === "calling") {
      this.#hangUp();
      this.#set("refused");
    }
  }

  #look() {
    this.send({ kind: "look", looking: !document.hidden });
  }

  #beat() {
    if (!this.#socket) return;
    if (++this.#silentBeats > SILENT_BEATS) void this.#closed(0);
    else this.#look();
  }

  #wake() {
    if (this.#socket) this.#look();
    else if (!document.hidden && ["calling", "lost", "refused"].includes(this.#link)) this.call();
  }

  /** @param {Link} link */
  #set(link) {
    this.#link = link;
    this.#onLink(link);
  }
}

async function isRefused() {
  try {
    const signal = AbortSignal.timeout(BEAT_MS);
    return (await fetch("./", { method: "HEAD", signal })).status === 403;
  } catch {
    return false;
  }
}
