// A card that moves is seen to move, unless the person has asked their system for less motion.

/** @typedef {{card: string, place: string, at: DOMRect, face: HTMLElement}} Sighting */

const FLIGHT = { duration: 300, easing: "ease-out" };
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @returns {Sighting[]} */
function sightings() {
  const faces = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("#room [data-card]")
  );
  return [...faces].map((face) => {
    const { card = "", place = "" } = face.dataset;
    return { card, place, at: face.getBoundingClientRect(), face };
  });
}

/** Return how many cards each seat holds and where it is, by its number. */
function seats() {
  const found = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-held]"));
  return new Map(
    [...found].map((held) => {
      return [
        held.dataset.seat,
        { cards: Number(held.dataset.held), at: held.getBoundingClientRect() },
      ];
    }),
  );
}

/**
 * Take the first sighting that fits out of the list, and return it.
 * @param {Sighting[]} earlier
 * @param {(sighting: Sighting) => boolean} fits
 */
function takeFrom(earlier, fits) {
  const at = earlier.findIndex(fits);
  return at < 0 ? undefined : earlier.splice(at, 1)[0];
}

/**
 * Call `draw`, and fly each card from where it was to where it is now. A card that was not to be seen
 * comes from the stock if it is the person's, and otherwise from the seat that now holds fewer.
 * @param {() => void} draw
 */
export function withMotion(draw) {
  if (lessMotion.matches || document.hidden) return draw();
  const [earlier, before] = [sightings(), seats()];
  const stock = document.querySelector(".stock .card");
  const stockAt = stock?.getBoundingClientRect();
  draw();
  const changes = [...seats()].map(([seat, { cards, at }]) => {
    return { more: cards - (before.get(seat)?.cards ?? cards), at };
  });
  const giver = changes.find(({ more }) => more < 0)?.at;
  const taker = changes.find(({ more }) => more > 0)?.at;
  const arrived = sightings().filter((now) => {
    const stayed = takeFrom(earlier, ({ card, place }) => card === now.card && place === now.place);
    if (stayed && stayed.face !== now.face && now.place === "hand") arrive(now, stayed.at);
    return !stayed;
  });
  for (const now of arrived) {
    const moved = takeFrom(earlier, ({ card }) => card === now.card);
    arrive(now, moved?.at ?? (now.place === "hand" ? stockAt : giver));
  }
  if (taker && !arrived.some(({ place }) => place !== "pile")) {
    const taken = earlier.filter(({ place }) => place === "pile");
    for (const { face, at } of taken) fly(face, at, at, taker);
    if (taken.length === 0 && stock && stockAt) fly(stock, stockAt, stockAt, taker);
  }
}

/**
 * @param {Sighting} now
 * @param {DOMRect | undefined} from
 */
function arrive({ face, at }, from) {
  if (!from || at.width === 0 || Math.hypot(from.x - at.x, from.y - at.y) < 2) return;
  if (face.closest("#hand")) {
    face.animate({ translate: [`${from.x - at.x}px ${from.y - at.y}px`, "0 0"] }, FLIGHT);
  } else {
    face.animate({ opacity: [0, 0] }, FLIGHT);
    fly(face, at, from, at);
  }
}

/**
 * Fly a copy of a card over the whole page. The card itself would be cut off at the edge of its part.
 * @param {Element} face
 * @param {DOMRect} size
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function fly(face, size, from, to) {
  const copy = /** @type {HTMLElement} */ (face.cloneNode(true));
  copy.classList.add("is-flying");
  copy.removeAttribute("data-card");
  copy.style.setProperty("--card", `${size.width}px`);
  document.body.append(copy);
  const flight = copy.animate(
    { translate: [`${from.x}px ${from.y}px`, `${to.x}px ${to.y}px`] },
    FLIGHT,
  );
  flight.onfinish = flight.oncancel = () => copy.remove();
}
