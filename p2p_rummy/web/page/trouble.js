// The banner for a link that is down, and for an error in the program or in this page's script.
// It uses none of the other drawing, since that may be what fails.

import { element, part, redraw } from "./dom.js";

/** @import { Link } from "./connection.js" */
/**
 * `pane.py` makes these.
 * @typedef {object} Trouble
 * @property {string} state
 * @property {string} text
 * @property {string} asked
 * @property {{label: string, line: string}[]} ways
 * @property {boolean} isUndrawn
 */

/** @type {Record<Exclude<Link, "up">, string>} */
const LINK_IS_DOWN = {
  calling: "Out of reach. Trying again… Your seat is kept.",
  lost: "The computer is still out of reach. Check the Wi-Fi, and that its program is running.",
  refused:
    "This page no longer has a seat: the computer's owner has taken it back, or moved it to another phone. To ask again, scan the code.",
  elsewhere: "This seat is open in another window.",
  ended: "The program has ended. You can close this page.",
};

/**
 * @param {Link} link
 * @param {Trouble | null} trouble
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
        element("p", {}, LINK_IS_DOWN[link]),
        canCall && button("Connect again", { "data-call": true }),
      ];
    }
    return [
      text && element("p", {}, text),
      asked && element("p", {}, asked),
      ...ways.map(({ label, line }) => button(label, { "data-way": line })),
      isUndrawn && button("Load the page again", { "data-reload": true }),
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
