// This module draws cards, and sentences that have cards in them.

import { classes, element } from "./dom.js";

/** @import { Text } from "./frames" */

// The selector after each sign keeps a phone from drawing it as an emoji.
/** @type {Record<string, {sign: string, name: string}>} */
const SUITS = {
  C: { sign: "♣\uFE0E", name: "clubs" },
  D: { sign: "♦\uFE0E", name: "diamonds" },
  H: { sign: "♥\uFE0E", name: "hearts" },
  S: { sign: "♠\uFE0E", name: "spades" },
};
/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** @param {string} card */
function faceOf(card) {
  const suit = SUITS[card.slice(-1)];
  if (!suit) return { rank: "JK", sign: "★", suit: "joker", name: "joker" };
  const rank = card.slice(0, -1);
  return { rank, sign: suit.sign, suit: suit.name, name: `${RANKS[rank] ?? rank} of ${suit.name}` };
}

/** @param {string} card */
export function nameOf(card) {
  return faceOf(card).name;
}

/**
 * Draw the face of a card. Whatever holds it gives it its name for a screen reader.
 * @param {string} card
 * @param {string} place This names where the card lies, so that it can be seen to move from there.
 */
export function cardFace(card, place) {
  const { rank, sign, suit } = faceOf(card);
  const attributes = { "data-card": card, "data-place": place, "aria-hidden": "true" };
  return element(
    "span",
    { class: classes("card", suit, rank.length > 1 && "wide"), ...attributes },
    element("span", { class: "rank", "data-text": rank }),
    element("span", { class: "sign", "data-text": sign }),
    element("span", { class: "pip", "data-text": sign }),
  );
}

export function cardBack() {
  return element("span", { class: "card back", "aria-hidden": "true" });
}

/** @param {string} card */
export function cardInText(card) {
  const { rank, sign, suit, name } = faceOf(card);
  const attributes = { class: `chip ${suit}`, role: "img", "aria-label": name, "data-chip": card };
  return element("span", attributes, suit === "joker" ? rank : rank + sign);
}

/** @param {Text} text */
export function sentence(text) {
  return text.map(({ text: words, style, card }) => {
    if (card) return cardInText(card);
    if (style === "gap")
      return element("span", { class: "chip gap", role: "img", "aria-label": "gap" });
    const marks = style?.split(" ").map((name) => `is-${name}`);
    return marks ? element("span", { class: classes(...marks) }, words) : words;
  });
}

/** @param {Text} text */
export function inWords(text) {
  return text.map((span) => (span.card ? nameOf(span.card) : span.text)).join("");
}

/**
 * @param {Text[]} texts
 * @param {string} [name]
 */
export function paragraphs(texts, name) {
  return texts.map((text) => element("p", { class: name }, ...sentence(text)));
}
