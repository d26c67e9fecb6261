// The person's cards, and picking and dragging them.

import { cardFace, sentence } from "./cards.js";
import { button, classes, element, part, redraw } from "./dom.js";
import { WORDS, wordsFor } from "./words.js";

/** @import { PageMessage, ShownHand } from "./frames" */

const DRAG_PX = 12;
const CROWD = 16; // A hand of more cards than this has smaller ones.
const LEAST_SHOWN = 0.66; // So much of each card's width is to be seen.

export class OwnCards {
  #fan = element("div", { class: "held-cards" });
  /** @type {string[]} */
  #cards = [];
  /** @type {Set<number>} */
  #picked = new Set();
  /** @type {{place: number, x: number, y: number, isMoving: boolean} | undefined} */
  #drag;
  #hasDragged = false;
  #send;
  #enter;

  /**
   * @param {(message: PageMessage) => void} send
   * @param {(line: string) => void} enter
   */
  constructor(send, enter) {
    this.#send = send;
    this.#enter = enter;
    part("hand").append(this.#fan);
    this.#fan.addEventListener("click", (event) => this.#tap(event));
    this.#fan.addEventListener("pointerdown", (event) => this.#grip(event));
    addEventListener("pointermove", (event) => this.#carry(event));
    addEventListener("pointerup", (event) => this.#drop(event));
    addEventListener("pointercancel", () => this.#letGo());
    new ResizeObserver(() => requestAnimationFrame(() => this.#spread())).observe(part("hand"));
  }

  /**
   * @param {ShownHand | undefined} hand
   * @param {boolean} isAnswered Until the program has heard the last tap, the page's own picks stand.
   */
  draw(hand, isAnswered) {
    part("hand").hidden = !hand;
    const cards = hand?.cards ?? [];
    const faces = cards.map(({ card, isNew, opensGroup }) => ({ card, isNew, opensGroup }));
    const isNew = redraw(this.#fan, faces, () => faces.map(heldCard));
    if (isNew) this.#letGo();
    if (isNew || isAnswered) {
      this.#picked = new Set(cards.flatMap(({ isPicked }, place) => (isPicked ? [place] : [])));
    }
    this.#cards = cards.map(({ card }) => card);
    part("progress").hidden = !hand;
    redraw(part("progress"), hand?.title, sentence);
    redraw(part("hand-tools"), hand && this.#tools(), (tools) =>
      tools.map(({ line, label, sign }) =>
        button(line, { class: "small", "aria-label": label, "data-key": sign }, sign),
      ),
    );
    this.#mark();
    if (isNew) this.#spread();
  }

  /** List the hand's small buttons. With one card picked, they move it without a drag. */
  #tools() {
    const [place] = this.#picked;
    if (place === undefined || this.#picked.size > 1)
      return [{ line: "sort", label: "", sign: WORDS.sort }];
    const card = this.#cards[place] ?? "";
    const { moveLeft, moveRight } = wordsFor(card);
    return [
      {
        line: `move ${card} ${place} from ${place + 1}`,
        label: moveLeft,
        sign: "‹",
      },
      {
        line: `move ${card} ${place + 2} from ${place + 1}`,
        label: moveRight,
        sign: "›",
      },
    ];
  }

  /** Share the cards out evenly over the fewest rows in which each is wide enough for a thumb. */
  #spread() {
    this.#fan.classList.toggle("is-crowded", this.#cards.length > CROWD);
    const card = this.#fan.querySelector(".card")?.clientWidth ?? 1;
    const room = part("hand").clientWidth - 0.6 * card;
    const rows = Math.ceil(
      this.#cards.length / Math.max(Math.floor(room / (LEAST_SHOWN * card)), 1),
    );
    this.#fan.style.setProperty("--across", `${Math.ceil(this.#cards.length / rows) || 1}`);
  }

  #mark() {
    [...this.#fan.children].forEach((card, place) => {
      card.setAttribute("aria-pressed", `${this.#picked.has(place)}`);
    });
  }

  /** @param {Iterable<number>} places */
  #pick(places) {
    this.#picked = new Set(places);
    this.#mark();
    this.#send({ kind: "pick", cards: this.#cards.join(" "), places: [...this.#picked] });
  }

  /** @param {EventTarget | null} target */
  #placeOf(target) {
    const card = target instanceof Element && target.closest(".held-card");
    return card ? [...this.#fan.children].indexOf(card) : -1;
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const place = this.#placeOf(event.target);
    const wasDragged = this.#hasDragged && event.detail > 0;
    if (place < 0 || wasDragged) return;
    const others = [...this.#picked].filter((picked) => picked !== place);
    this.#pick(this.#picked.has(place) ? others : [...others, place]);
  }

  /** @param {PointerEvent} event */
  #grip(event) {
    const place = this.#placeOf(event.target);
    this.#hasDragged = false;
    if (place >= 0 && event.isPrimary && event.button === 0) {
      this.#drag = { place, x: event.clientX, y: event.clientY, isMoving: false };
    }
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const drag = this.#drag;
    if (!drag) return;
    const [right, down] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.isMoving && Math.hypot(right, down) < DRAG_PX) return;
    if (!drag.isMoving && !this.#picked.has(drag.place)) this.#pick([drag.place]);
    drag.isMoving = this.#hasDragged = true;
    for (const place of this.#picked) {
      const card = /** @type {HTMLElement} */ (this.#fan.children[place]);
      card.classList.add("is-carried");
      card.style.translate = `${right}px ${down}px`;
    }
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const drag = this.#drag;
    const under = document.elementFromPoint(event.clientX, event.clientY);
    this.#letGo();
    if (!drag?.isMoving) return;
    // A card that is let go anywhere on the piles is meant for the discards.
    const target =
      under?.closest("#piles")?.querySelector(".throw") ?? under?.closest(".meld, .new-meld");
    const line = target?.getAttribute("data-line");
    const place = this.#placeOf(under);
    if (line) {
      this.#enter(line);
    } else if (place >= 0 && place !== drag.place) {
      this.#enter(`move ${this.#cards[drag.place]} ${place + 1} from ${drag.place + 1}`);
      const after = [...this.#cards];
      after.splice(place, 0, ...after.splice(drag.place, 1));
      this.#send({ kind: "pick", cards: after.join(" "), places: [] });
    }
  }

  #letGo() {
    this.#drag = undefined;
    for (const card of /** @type {Iterable<HTMLElement>} */ (this.#fan.children)) {
      card.classList.remove("is-carried");
      card.style.translate = "";
    }
  }
}

/**
 * @param {{card: string, isNew: boolean, opensGroup: boolean}} held
 * @param {number} place
 */
function heldCard({ card, isNew, opensGroup }, place) {
  const attributes = {
    type: "button",
    class: classes("held-card", isNew && "is-fresh", opensGroup && "opens-group"),
    "aria-label": isNew ? wordsFor(card).asNew : wordsFor(card).name,
    "data-key": `card ${place}`,
  };
  return element("button", attributes, cardFace(card, "hand"));
}
