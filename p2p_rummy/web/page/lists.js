// A list to choose from, a form, or a line to type.

import { paragraphs, sentence } from "./cards.js";
import { button, classes, element, redraw } from "./dom.js";
import { WORDS } from "./words.js";

/** @import { ListRow, OfferedFile, ShownList, Text } from "./frames" */

const QUIET_SQUARES = 4;
const DOWNLOAD_MS = 10 * 60 * 1000;
const heading = element("p", { class: "lead", id: "lead" });
const code = element("div");
const rows = element("div", { class: "rows" });
const notes = element("div", { class: "notes" });

/**
 * Draw the list in parts, so that a new note takes away neither a half-typed line nor an open menu.
 * @param {HTMLElement} parent
 * @param {ShownList} list
 * @param {Text} message
 */
export function drawList(parent, list, message) {
  const isNew = redraw(parent, [list.title, list.isTyped], () => {
    return list.isTyped ? [notes, heading, rows] : [heading, code, rows, notes];
  });
  parent.classList.toggle("is-typed", list.isTyped);
  redraw(heading, list.text, (text) => [text]);
  redraw(code, list.code, (squares) => [squares.length > 0 && qrCode(squares)]);
  redraw(
    rows,
    [list.title, list.rows, list.canGoBack, list.isTyped && list.text, list.download],
    () => [
      list.download && downloadButton(list.download),
      list.isTyped && lineToType(),
      ...list.rows.map(row),
      list.canGoBack &&
        !list.rows.some(({ key }) => key === "back") &&
        button(list.backLine, {}, WORDS.back),
    ],
  );
  redraw(notes, [list.notes, message], () => [
    message.length > 0 && element("p", {}, ...sentence(message)),
    ...paragraphs(list.notes),
  ]);
  if (isNew) {
    scrollTo(0, 0);
    // A phone's keyboard would cover the notes, which are to be read first.
    const first =
      list.isTyped && list.notes.length > 0 ? null : rows.querySelector("input, button");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
}

function lineToType() {
  const attributes = { name: "line", maxlength: "200", autocomplete: "off", required: true };
  return element(
    "form",
    { class: "typed" },
    element("input", { ...attributes, "aria-labelledby": "lead", "data-key": "typed" }),
    element("button", { type: "submit", class: "bright" }, WORDS.ok),
  );
}

/** @param {OfferedFile} file */
function downloadButton({ name, text, label }) {
  const offer = element("button", { type: "button", class: "row bright" }, label);
  offer.addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
    element("a", { href, download: name }).click();
    // Safari reads the file only once the person has agreed to the download.
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  });
  return offer;
}

/** @param {ListRow} row */
function row({ key, name, about, line, answers }) {
  const more = about && element("span", { class: "about" }, about);
  if (!answers) {
    const attributes = { class: classes("row", key === "start" && "bright"), "data-key": key };
    return button(line, attributes, element("span", { class: "name" }, name), more);
  }
  const options = answers.map(({ label, line: value, isChosen }) => {
    return element("option", { value, selected: isChosen }, label);
  });
  const select = element("select", { "data-key": key, "aria-label": name }, ...options);
  return element("label", { class: "setting" }, element("span", {}, name), select, more);
}

/** @param {string[]} squares Each row of the code has a 1 for each dark square. */
function qrCode(squares) {
  const size = String(squares.length + 2 * QUIET_SQUARES);
  const label = WORDS.code;
  const attributes = { class: "code", width: size, height: size, role: "img", "aria-label": label };
  const canvas = element("canvas", attributes);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  squares.forEach((row, y) => {
    [...row].forEach((square, x) => {
      if (square === "1") pen.fillRect(x + QUIET_SQUARES, y + QUIET_SQUARES, 1, 1);
    });
  });
  return canvas;
}
