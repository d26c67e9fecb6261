// The words that no frame brings. The program has written them into the page, in its viewer's
// language. The script has none of its own, and never joins two into a sentence.

/** @type {import("./frames").PageWords} */
export const WORDS = JSON.parse(document.body.dataset.words ?? "");

/** @param {string} card */
export function wordsFor(card) {
  return /** @type {import("./frames").CardWords} */ (WORDS.cards[card]);
}
