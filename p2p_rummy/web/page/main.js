// The page draws each frame that the program sends, and sends back what the person taps.

import { drawBox, drawMessage, drawPage } from "./box.js";
import { sentence } from "./cards.js";
import { Connection } from "./connection.js";
import { element, part, redraw } from "./dom.js";
import { drawLobby, drawPiles, drawScores, drawSeats } from "./felt.js";
import { OwnCards } from "./hand.js";
import { drawList } from "./lists.js";
import { withMotion } from "./motion.js";
import { drawTalk, showTalk } from "./talk.js";
import { drawTrouble } from "./trouble.js";
import { WORDS } from "./words.js";

/** @import { PageFrame, ShownTable, PageTrouble } from "./frames" */
/** @import { Link } from "./connection.js" */

// A tap this soon after another, or after a new question, was meant for what was there before.
const HASTY_MS = 350;
const MAX_ERROR_CHARS = 900;

/** @type {PageFrame | undefined} */
let frame;
/** @type {Link} */
let link = "calling";
/** @type {PageTrouble | null} */
let trouble = null;
let failure = ""; // Why the latest frame could not be drawn, if it could not.
let isWary = false;
let calm = 0;
const connection = new Connection(hearSafely, hearOfLink);
const ownCards = new OwnCards((message) => connection.send(message), enter);

/** @param {string} line */
function enter(line) {
  if (frame) connection.send({ kind: "enter", state: frame.state, line });
}

/** Take no tap on a button for a moment. A replay changes nothing, so it may be hurried through. */
function beWary() {
  if (frame?.table && !frame.story) return;
  isWary = true;
  clearTimeout(calm);
  calm = setTimeout(() => {
    isWary = false;
    markButtons();
  }, HASTY_MS);
  markButtons();
}

function markButtons() {
  for (const button of document.querySelectorAll("[data-line], [data-way]")) {
    if (isWary) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

/**
 * Draw what has come. If that fails, the program is told, and answers with a trouble to show.
 * @param {PageFrame | null} news
 * @param {PageTrouble | null} told
 */
function hearSafely(news, told) {
  const hadFailed = Boolean(failure);
  try {
    if (news || !hadFailed) {
      hear(news);
      failure = "";
    }
  } catch (error) {
    console.error(error);
    const where = error instanceof Error ? error.stack : "";
    failure = `${String(error)} ${where ?? ""}`.slice(0, MAX_ERROR_CHARS);
  }
  // A new connection knows nothing of an earlier failure, and so is told again.
  const isNews = failure ? !told?.isUndrawn && connection.isAnswered : hadFailed;
  if (isNews) connection.send({ kind: "drawn", error: failure });
  if (told && JSON.stringify(told.ways) !== JSON.stringify(trouble?.ways)) beWary();
  trouble = told;
  drawTrouble(link, trouble);
  markButtons();
}

/** @param {PageFrame | null} news */
function hear(news) {
  const before = frame;
  frame = news ?? frame;
  if (!frame) return;
  const shown = frame;
  const hadFocus = part("main").contains(document.activeElement);
  if (before && asks(before) !== asks(shown)) beWary();
  if (news) withMotion(() => draw(shown));
  else ownCards.draw(shown.table?.hand, connection.isAnswered);
  markButtons();
  // A keyboard must not be left nowhere when the button that it pressed has gone.
  if (hadFocus && document.activeElement === document.body) {
    const first = part(shown.list ? "list" : "buttons").querySelector("button");
    (first ?? part("box")).focus({ preventScroll: true });
  }
}

/**
 * Name what is being asked. Picking a card changes the buttons, but not this.
 * @param {PageFrame} shown
 */
function asks({ list, box }) {
  return list ? list.title + list.rows.map(({ key }) => key).join() : `${box?.kind} ${box?.title}`;
}

/** @param {PageFrame} shown */
function draw(shown) {
  const { list, table, box, story, message } = shown;
  const title = list?.title ?? table?.title ?? "";
  document.title = `${box?.kind === "turn" ? WORDS.yourTurn : title} · ${WORDS.program}`;
  document.body.classList.toggle("four-colours", shown.hasFourColours);
  redraw(part("title"), [title, table?.game], () => [
    table?.game && element("span", { class: "game" }, `${table.game} `),
    title,
  ]);
  redraw(part("status"), table?.connection, sentence);
  redraw(part("note"), table?.piles?.note, (note) => [note]);
  part("list").hidden = !list;
  part("room").hidden = !table;
  part("talk-button").hidden = part("menu-button").hidden = !story;
  if (list) drawList(part("list"), list, message);
  else redraw(part("list"), undefined, () => []);
  if (!story) showTalk(false);
  if (box) drawBox(box);
  drawMessage(table ? message : []);
  ownCards.draw(table?.hand, connection.isAnswered);
  drawTalk(shown, (message) => connection.send(message));
  drawFelt(table);
  drawPage(shown);
}

/** @param {ShownTable | undefined} table */
function drawFelt(table) {
  const { lobby, scores, seats, piles } = table ?? {};
  part("piles").hidden = !piles;
  part("room").classList.toggle("has-spread-pile", Boolean(piles?.isSpread));
  if (redraw(part("piles"), piles, drawPiles)) {
    const pile = part("piles").querySelector(".is-spread");
    pile?.scrollTo({ left: pile.scrollWidth });
  }
  const felt = part("felt");
  const isNew = redraw(felt, [lobby, scores, seats], () => {
    return lobby ? drawLobby(lobby) : scores ? drawScores(scores) : seats ? drawSeats(seats) : [];
  });
  const inSight = isNew && (felt.querySelector(".lit") ?? felt.querySelector(".has-turn"));
  if (inSight) {
    const [wanted, seen] = [inSight.getBoundingClientRect(), felt.getBoundingClientRect()];
    felt.scrollTop += Math.min(
      wanted.top - seen.top - 6,
      Math.max(wanted.bottom - seen.bottom + 6, 0),
    );
  }
}

/** @param {Link} now */
function hearOfLink(now) {
  link = now;
  drawTrouble(link, trouble);
}

addEventListener("click", ({ target }) => {
  const tapped = target instanceof Element && target.closest("button");
  if (!tapped) return;
  const { line, dismiss, call, way, reload } = tapped.dataset;
  if (reload !== undefined) location.reload();
  if (way && trouble && !isWary) {
    connection.send({ kind: "enter", state: trouble.state, line: way });
    beWary();
  }
  if (dismiss !== undefined) connection.send({ kind: "dismiss" });
  if (call !== undefined) connection.call();
  if (!line || isWary) return;
  if (line === "say" || line === "back") showTalk(line === "say");
  if (line === "say") part("said").focus();
  enter(line === "say" ? "back" : line);
  beWary();
});

addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) enter(target.value);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const text = form.querySelector("input")?.value.trim();
  if (!text) return;
  if (form.id !== "chat") return enter(text);
  if (text.startsWith("/")) enter(text.slice(1));
  else if (!connection.send({ kind: "say", text })) return;
  form.reset();
});

addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const focused = document.activeElement;
  if (step && focused instanceof HTMLButtonElement) {
    const row = [...(focused.closest("section, #list")?.querySelectorAll("button") ?? [])];
    row.at((row.indexOf(focused) + step) % row.length)?.focus();
    event.preventDefault();
  } else if (event.key === "Escape" && frame?.page.length === 0) {
    if (frame.message.length > 0) connection.send({ kind: "dismiss" });
    else if (frame.list?.canGoBack || frame.box?.buttons.some(({ line }) => line === "back"))
      enter(frame.list?.backLine ?? "back");
    else if (frame.story) enter("menu");
  } else if (event.key === "Enter" && event.repeat) {
    event.preventDefault();
  }
});

part("menu-button").addEventListener("click", () => enter("menu"));
part("talk-button").addEventListener("click", () =>
  showTalk(!part("room").classList.contains("is-talking")),
);
part("page-close").addEventListener("click", () =>
  /** @type {HTMLDialogElement} */ (part("page")).close(),
);
part("page").addEventListener("close", () => {
  if (frame?.page.length) connection.send({ kind: "dismiss" });
});
