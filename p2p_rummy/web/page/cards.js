// Cards, and sentences that have cards in them.

import { classes, element } from "./dom.js";
import { WORDS, wordsFor } from "./words.js";

/** @import { Text } from "./frames" */

// The selector after each sign keeps a phone from drawing it as an emoji.
/** @type {Record<string, {sign: string, suit: string}>} */
const SUITS = {
  C: { sign: "♣\uFE0E", suit: "clubs" },
  D: { sign: "♦\uFE0E", suit: "diamonds" },
  H: { sign: "♥\uFE0E", suit: "hearts" },
  S: { sign: "♠\uFE0E", suit: "spades" },
};

/**
 * The `suit` is the class that colours the card.
 * @param {string} card
 */
function faceOf(card) {
  const suit = SUITS[card.slice(-1)];
  return suit ? { rank: card.slice(0, -1), ...suit } : { rank: card, sign: "★", suit: "joker" };
}

/**
 * Draw the face of a card. Whatever holds it gives it its name for a screen reader.
 * @param {string} card
 * @param {string} place Where the card lies, so that it can be seen to move from there.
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
  const { rank, sign, suit } = faceOf(card);
  const { name } = wordsFor(card);
  const attributes = { class: `chip ${suit}`, role: "img", "aria-label": name, "data-chip": card };
  return element("span", attributes, suit === "joker" ? rank : rank + sign);
}

/** @param {Text} text */
export function sentence(text) {
  return text.map(({ text: words, style, card }) => {
    if (card) return cardInText(card);
    if (style === "gap")
      return element("span", { class: "chip gap", role: "img", "aria-label": WORDS.gap });
    const marks = style?.split(" ").map((name) => `is-${name}`);
    return marks ? element("span", { class: classes(...marks) }, words) : words;
  });
}

/** @param {Text} text */
export function inWords(text) {
  return text.map((span) => (span.card ? wordsFor(span.card).name : span.text)).join("");
}

/**
 * @param {Text[]} texts
 * @param {string} [name]
 */
export function paragraphs(texts, name) {
  return texts.map((text) => element("p", { class: name }, ...sentence(text)));
}
