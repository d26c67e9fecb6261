// Building the page. Text only ever becomes a text node, and never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined>} attributes Those that are not set are left out.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...present(children));
  return made;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {(string | false | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Draw a part of the page again if its data has changed, and tell whether it had. The focus stays on
 * the element with the same `data-key`.
 * @template Data
 * @param {HTMLElement} parent
 * @param {Data | undefined} data
 * @param {(data: Data) => Child[]} draw
 */
export function redraw(parent, data, draw) {
  const gist = JSON.stringify(data ?? null);
  if (drawn.get(parent) === gist) return false;
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...present(data === undefined ? [] : draw(data)));
  drawn.set(parent, gist); // Not before, so that a part that fails is tried again.
  if (key) {
    const again = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }
  return true;
}

/**
 * Make a button that sends a line when it is tapped. `main.js` listens for all of them.
 * @param {string} line
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function button(line, attributes, ...children) {
  const own = { type: "button", "data-line": line, "data-key": line };
  return element("button", { ...own, ...attributes }, ...children);
}
