// What lies on the table: the seats with their melds, the piles, or a sheet.

import { cardBack, cardFace, cardInText, paragraphs, sentence } from "./cards.js";
import { button, classes, element } from "./dom.js";
import { WORDS } from "./words.js";

/** @import { OpenHand, ShownLobby, ShownMeld, ShownPiles, ShownScores, ShownSeat } from "./frames" */
/** @import { Child } from "./dom.js" */

const SHORT_PILE = 5;

/**
 * Make a place that lights up, and is a button, while a tap on it would do something.
 * @param {string} line
 * @param {string} name Its class.
 * @param {string} spoken
 * @param {Child[]} children
 */
function place(line, name, spoken, ...children) {
  if (!line) return element("div", { class: name, role: "img", "aria-label": spoken }, ...children);
  return button(line, { class: `${name} lit`, "aria-label": spoken }, ...children);
}

/** @param {ShownSeat[]} seats */
export function drawSeats(seats) {
  return [element("ul", { class: "seats" }, ...seats.map(drawSeat))];
}

/** @param {ShownSeat} seat */
function drawSeat(seat) {
  const { name, held, shown, melds } = seat;
  const facts = [
    held !== null &&
      element(
        "span",
        { class: "held", "data-seat": `${seat.seat}`, "data-held": `${held}` },
        cardBack(),
        seat.heldInWords,
      ),
    ...seat.points.map((points) => element("span", {}, points)),
    ...seat.remarks.map((remark) => element("span", { class: "remark" }, ...sentence(remark))),
  ];
  const turn =
    seat.hasTurn && element("span", { class: "turn", role: "img", "aria-label": WORDS.toPlay });
  const isWide = melds.length > 0 || Boolean(shown) || Boolean(seat.line);
  return element(
    "li",
    { class: classes("seat", seat.hasTurn && "has-turn", isWide && "has-cards") },
    element("div", { class: "who" }, element("h2", {}, turn, element("bdi", {}, name)), ...facts),
    shown && held ? handInReplay(seat.seat, shown, held) : null,
    (melds.length > 0 || seat.line) &&
      element(
        "div",
        { class: "melds" },
        ...melds.map(drawMeld),
        seat.line && button(seat.line, { class: "new-meld lit" }, WORDS.layHere),
      ),
  );
}

/** @param {number} seat @param {OpenHand} hand @param {number} held */
function handInReplay(seat, { cards, spoken }, held) {
  const hidden = Array.from({ length: held - cards.length }, cardBack);
  const attributes = { class: "fan", role: "img", "aria-label": spoken };
  const fan = element(
    "div",
    attributes,
    ...cards.map((card) => cardFace(card, `seat ${seat}`)),
    ...hidden,
  );
  return element("div", { class: "in-hand" }, fan);
}

/** @param {ShownMeld} meld */
function drawMeld({ number, line, cards, spoken }) {
  const laid = cards.map(({ card, standsFor, isNew, by }) =>
    element(
      "span",
      { class: classes("laid", isNew && "is-fresh"), "aria-hidden": "true" },
      cardFace(card, `meld ${number}`),
      standsFor && cardInText(standsFor),
      by && element("span", { class: "by", "data-text": by }),
    ),
  );
  const label = element("span", { class: "number", "data-text": `${number}` });
  return place(line, "meld", spoken, label, element("span", { class: "fan" }, ...laid));
}

/** @param {ShownPiles} piles */
export function drawPiles({ stock, stockLine, stockSpoken, discards, pileLine, isSpread }) {
  const size = element("span", { class: "size", "data-text": `${stock}` });
  const back = stock > 0 ? cardBack() : element("span", { class: "card gap" });
  const cards = discards.map(({ card, line, spoken }) =>
    place(line, "discard", spoken, cardFace(card, "pile")),
  );
  const gap = cards.length === 0 && element("span", { class: "card gap" });
  const attributes = { role: "group", "aria-label": WORDS.discards, tabindex: isSpread && "0" };
  return [
    place(stockLine, "stock", stockSpoken, back, size),
    discards.length > SHORT_PILE && element("span", { class: "depth" }, `‹\n${discards.length}`),
    element(
      "div",
      { class: classes("discards", isSpread && "is-spread"), ...attributes },
      ...cards,
      gap,
    ),
    pileLine && button(pileLine, { class: "throw lit" }, element("span", {}, WORDS.discard)),
  ];
}

/** @param {ShownLobby} lobby */
export function drawLobby({ about, seats, free, notes }) {
  const taken = seats.map(({ name, status, isReady, note }) =>
    element(
      "li",
      {},
      element("bdi", { class: "is-title" }, name),
      element("span", { class: classes("badge", isReady && "is-ready") }, status),
      note.length > 0 && element("span", { class: "about" }, ...sentence(note)),
    ),
  );
  const empty = Array.from({ length: free }, () =>
    element("li", { class: "about" }, WORDS.freeSeat),
  );
  const list = element("ol", { class: "sitting" }, ...taken, ...empty);
  return [
    element("div", { class: "sheet" }, ...paragraphs(about), list, ...paragraphs(notes, "about")),
  ];
}

/** @param {ShownScores} scores */
export function drawScores({ rows, notes }) {
  const headings = WORDS.scoreHeadings.map((name) => element("th", { scope: "col" }, name));
  const body = rows.map(({ name, isWinner, added, total, told }) => {
    const cards = told.flatMap((text) => [...sentence(text), " "]);
    const who = element("bdi", { class: "is-title" }, name);
    return element(
      "tr",
      { class: isWinner && "is-winner" },
      element("th", { scope: "row" }, who, element("div", { class: "told" }, ...cards)),
      element("td", {}, added),
      element("td", { class: "is-title" }, `${total}`),
    );
  });
  const head = element("thead", {}, element("tr", {}, ...headings));
  const table = element("table", { class: "scores" }, head, element("tbody", {}, ...body));
  return [element("div", { class: "sheet" }, table, ...paragraphs(notes))];
}
