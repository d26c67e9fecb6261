// This module draws what lies on the table: the seats with their melds, the piles, or a sheet.

import { cardBack, cardFace, cardInText, nameOf, paragraphs, sentence } from "./cards.js";
import { button, classes, element } from "./dom.js";

/** @import { Lobby, Meld, Piles, Scores, Seat } from "./frames" */
/** @import { Child } from "./dom.js" */

const SHORT_PILE = 5;

/**
 * Make a place that lights up, and is a button, while a tap on it would do something.
 * @param {string} line
 * @param {string} name This is its class.
 * @param {{idle: string, lit: string}} labels
 * @param {Child[]} children
 */
function place(line, name, labels, ...children) {
  if (!line)
    return element("div", { class: name, role: "img", "aria-label": labels.idle }, ...children);
  return button(line, { class: `${name} lit`, "aria-label": labels.lit }, ...children);
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${number} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;
}

/** @param {Seat[]} seats */
export function drawSeats(seats) {
  return [element("ul", { class: "seats" }, ...seats.map(drawSeat))];
}

/** @param {Seat} seat */
function drawSeat(seat) {
  const { name, held, shown, melds } = seat;
  const facts = [
    held !== null &&
      element(
        "span",
        { class: "held", "data-seat": `${seat.seat}`, "data-held": `${held}` },
        cardBack(),
        count(held, "card"),
      ),
    element("span", {}, count(seat.score, "point")),
    seat.laid !== null && element("span", {}, `${seat.laid} laid`),
    ...seat.remarks.map((remark) => element("span", { class: "remark" }, ...sentence(remark))),
  ];
  const turn =
    seat.hasTurn && element("span", { class: "turn", role: "img", "aria-label": "to play" });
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
        seat.line && button(seat.line, { class: "new-meld lit" }, "Lay them here"),
      ),
  );
}

/** @param {number} seat @param {string[]} cards @param {number} held */
function handInReplay(seat, cards, held) {
  const hidden = Array.from({ length: held - cards.length }, cardBack);
  const names = [...cards.map(nameOf), ...hidden.map(() => "a card that is never shown")];
  const attributes = {
    class: "fan",
    role: "img",
    "aria-label": `Holds ${names.join(", ")}`,
  };
  const fan = element(
    "div",
    attributes,
    ...cards.map((card) => cardFace(card, `seat ${seat}`)),
    ...hidden,
  );
  return element("div", { class: "in-hand" }, fan);
}

/** @param {Meld} meld */
function drawMeld({ number, kind, line, cards }) {
  const names = cards.map(({ card, standsFor, by }) => {
    return nameOf(card) + (standsFor && ` as ${nameOf(standsFor)}`) + (by && ` laid by ${by}`);
  });
  const about = `${number}, a ${kind}: ${names.join(", ")}`;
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
  const labels = { idle: `Meld ${about}`, lit: `Put on meld ${about}` };
  return place(line, "meld", labels, label, element("span", { class: "fan" }, ...laid));
}

/** @param {Piles} piles */
export function drawPiles({ stock, stockLine, discards, pileLine, isSpread }) {
  const left = `the stock, ${count(stock, "card")}`;
  const size = element("span", { class: "size", "data-text": `${stock}` });
  const back = stock > 0 ? cardBack() : element("span", { class: "card gap" });
  const cards = discards.map(({ card, line }, at) => {
    const above = discards.length - at - 1;
    const name = nameOf(card) + (above > 0 ? ` and ${count(above, "card")} on it` : "");
    const labels = { idle: `Discard: ${nameOf(card)}`, lit: `Take ${name}` };
    return place(line, "discard", labels, cardFace(card, "pile"));
  });
  const gap = cards.length === 0 && element("span", { class: "card gap" });
  const attributes = { role: "group", "aria-label": "Discards", tabindex: isSpread && "0" };
  return [
    place(stockLine, "stock", { idle: `Here is ${left}`, lit: `Draw from ${left}` }, back, size),
    discards.length > SHORT_PILE && element("span", { class: "depth" }, `‹\n${discards.length}`),
    element(
      "div",
      { class: classes("discards", isSpread && "is-spread"), ...attributes },
      ...cards,
      gap,
    ),
    pileLine && button(pileLine, { class: "throw lit" }, element("span", {}, "Discard")),
  ];
}

/** @param {Lobby} lobby */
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
    element("li", { class: "about" }, "A free seat"),
  );
  const list = element("ol", { class: "sitting" }, ...taken, ...empty);
  return [
    element("div", { class: "sheet" }, ...paragraphs(about), list, ...paragraphs(notes, "about")),
  ];
}

/** @param {Scores} scores */
export function drawScores({ rows, notes }) {
  const headings = ["Player", "Deal", "Total"].map((name) => element("th", { scope: "col" }, name));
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
