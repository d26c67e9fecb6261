// The banner for a link that is down, and for an error in the program or in this page's script.
// It uses none of the other drawing, since that may be what fails.

import { element, part, redraw } from "./dom.js";
import { WORDS } from "./words.js";

/** @import { Link } from "./connection.js" */
/** @import { PageTrouble } from "./frames" */

/**
 * @param {Link} link
 * @param {PageTrouble | null} trouble
 */
export function drawTrouble(link, trouble) {
  const isUndrawn = link === "up" && Boolean(trouble?.isUndrawn);
  part("list").inert = part("room").inert = link !== "up" || isUndrawn;
  document.body.classList.toggle("is-undrawn", isUndrawn);
  // An open dialog would cover the banner, and keep taps from it.
  if (isUndrawn) /** @type {HTMLDialogElement} */ (part("page")).close();
  const { text, asked, ways = [] } = trouble ?? {};
  redraw(part("link"), [link, text, asked, ways], () => {
    if (link !== "up") {
      const canCall = link === "lost" || link === "elsewhere";
      return [
        element("p", {}, WORDS.linkIsDown[link]),
        canCall && button(WORDS.connectAgain, { "data-call": true }),
      ];
    }
    return [
      text && element("p", {}, text),
      asked && element("p", {}, asked),
      ...ways.map(({ label, line }) => button(label, { "data-way": line })),
      isUndrawn && button(WORDS.loadAgain, { "data-reload": true }),
    ];
  });
}

/**
 * @param {string} label
 * @param {Record<string, string | boolean>} attributes
 */
function button(label, attributes) {
  return element("button", { type: "button", "data-key": label, ...attributes }, label);
}
