// What has happened at the table, and the chat. It is read out, and may chime.

import { inWords, sentence } from "./cards.js";
import { element, part, redraw } from "./dom.js";
import { drawStory } from "./story.js";
import { WORDS } from "./words.js";

/** @import { PageFrame, PageMessage } from "./frames" */

const SPOKEN_KEPT = 12;
/** @type {AudioContext | undefined} */
let speaker;
/** @type {PageFrame | undefined} */
let last;

// A browser lets a page make sound only once it has been tapped.
addEventListener("click", () => void (speaker ??= new AudioContext()).resume());

/** @param {boolean} isOpen */
export function showTalk(isOpen) {
  part("room").classList.toggle("is-talking", isOpen);
  part("talk-button").setAttribute("aria-expanded", `${isOpen}`);
  part("talk-button").classList.remove("has-news");
  part("talk-button").textContent = isOpen ? WORDS.table : WORDS.talk;
  part("story").scrollTop = part("story").scrollHeight;
}

/**
 * @param {PageFrame} frame
 * @param {(message: PageMessage) => void} send
 */
export function drawTalk(frame, send) {
  drawStory(frame.story, send);
  redraw(part("latest"), frame.story?.latest.at(-1), sentence);
  part("talk").hidden = part("latest").hidden = !frame.story;
  const added = (frame.story?.count ?? 0) - (last?.story?.count ?? Infinity);
  const isChat =
    added > 0 &&
    frame.story?.latest
      .slice(-added)
      .flat()
      .some(({ style }) => style?.includes("chat"));
  if (isChat && !part("room").classList.contains("is-talking"))
    part("talk-button").classList.add("has-news");
  speak(news(frame));
  if (last && frame.rings !== last.rings && frame.hasBell && !frame.list) chime();
  last = frame;
}

/**
 * Return the sentences that the frame adds. The last event may have grown, as a turn went on.
 * @param {PageFrame} frame
 */
function news(frame) {
  const [now, before] = [frame, last].map((each) => ({
    asked: each?.box ? [each.box.title, inWords(each.box.text)] : [each?.list?.text ?? ""],
    message: inWords(each?.message ?? []),
    events: each?.story?.latest.map(inWords) ?? [],
    count: each?.story?.count ?? 0,
  }));
  if (!now || !before) return [];
  const events = now.events.slice(-Math.max(now.count - before.count, 0) - 1);
  const isNewlyAsked = now.asked.join() !== before.asked.join() && frame.box?.kind !== "waiting";
  return [
    ...events.filter((event, at) => at > 0 || event !== before.events.at(-1)),
    now.message !== before.message ? now.message : "",
    ...(isNewlyAsked ? now.asked : []),
  ].filter(Boolean);
}

/** @param {string[]} sentences */
function speak(sentences) {
  const spoken = part("spoken");
  spoken.append(...sentences.map((words) => element("p", {}, words)));
  [...spoken.children].slice(0, -SPOKEN_KEPT).forEach((old) => old.remove());
}

let tappedAt = 0;
addEventListener("pointerdown", () => (tappedAt = performance.now()));
addEventListener("keydown", () => (tappedAt = performance.now()));

/** Chime and buzz, but not for what follows at once from the person's own tap. */
function chime() {
  if (!speaker || performance.now() - tappedAt < 1000) return;
  navigator.vibrate?.(120);
  for (const [at, hertz] of [660, 880].entries()) {
    const start = speaker.currentTime + 0.13 * at;
    const [tone, volume] = [
      new OscillatorNode(speaker, { frequency: hertz }),
      new GainNode(speaker),
    ];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
