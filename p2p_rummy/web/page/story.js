// All that has happened at the table. A frame brings only the latest lines, so the page keeps them,
// and asks for any that it has missed.

import { sentence } from "./cards.js";
import { element, part, redraw } from "./dom.js";

/** @import { PageMessage, ShownStory, Text } from "./frames" */

/** @type {string | undefined} */
let storyId;

/**
 * @param {ShownStory | undefined} story
 * @param {(message: PageMessage) => void} send
 */
export function drawStory(story, send) {
  const pane = part("story");
  if (story?.id !== storyId) pane.replaceChildren();
  storyId = story?.id;
  if (!story) return;
  const isAtTheEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 40;
  const first = story.count - story.latest.length;
  // The last line grows as a turn goes on, so one that was last before a gap is fetched again.
  if (pane.children.length <= first) pane.lastChild?.remove();
  while (pane.children.length < story.count) pane.append(element("p"));
  write(first, story.latest);
  write(story.earlier.first, story.earlier.lines);
  if (isAtTheEnd) pane.scrollTop = pane.scrollHeight;

  const before = [...pane.children].map((line) => line.hasChildNodes()).lastIndexOf(false) + 1;
  if (before > 0 || story.earlier.lines.length > 0) send({ kind: "recall", before });
}

/**
 * @param {number} first
 * @param {Text[]} lines
 */
function write(first, lines) {
  lines.forEach((text, at) => {
    const line = part("story").children[first + at];
    if (line instanceof HTMLElement) redraw(line, text, sentence);
  });
}
