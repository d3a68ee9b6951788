// A transcript grows at its end, and the window follows it until a person scrolls away.
import { morph, occupied } from "./morph.js";

/** While following, older entries leave the page, so that its memory stays flat. */
const mostEntries = 200;

const entries = document.getElementById("entries");
const earlier = /** @type {HTMLAnchorElement} */ (document.getElementById("earlier"));
const button = /** @type {HTMLElement} */ (document.getElementById("follow"));
const composer = /** @type {HTMLElement} */ (button?.parentElement);
let following = entries?.hasAttribute("data-follow") ?? false;
let lastTop = 0;

/** Calls whose results came while a person had text selected in them. @type {import("./live.js").Fragment[]} */
const late = [];

/** @param {{id: string} | null | undefined} entry */
const numberOf = (entry) => Number(entry?.id.slice("entry-".length) ?? -1);

/** How far the transcript's end lies below the window's. */
const overhang = () => (composer.parentElement?.getBoundingClientRect().bottom ?? 0) + 14 - innerHeight;

function catchUp() {
  const distance = overhang();
  if (distance > 0) scrollBy(0, distance);
  lastTop = scrollY;
}

export function followTranscript() {
  if (!entries || entries.hasAttribute("data-fixed")) return;
  if (following) catchUp();
  addEventListener("scroll", () => {
    const atEnd = overhang() < 8;
    if (atEnd || scrollY < lastTop) following = atEnd;
    lastTop = scrollY;
    button.hidden = following;
  });
  following ||= overhang() < 8;
  button.addEventListener("click", () => {
    following = button.hidden = true;
    catchUp();
  });
}

/** Makes a change to the page, and then follows it if it should. @param {() => void} change */
export function keepingUp(change) {
  // The scroll event for a move that a person has just made may not have come yet.
  if (following && scrollY < lastTop && overhang() >= 8) following = false;
  change();
  if (entries && following && getSelection()?.isCollapsed !== false) catchUp();
}

/** @param {import("./live.js").Fragment[]} fragments */
export function addEntries(fragments) {
  if (!entries || fragments.length + late.length === 0) return;
  const before = entries.firstElementChild;
  // A whole page of unknown entries means that more may have come than were sent, so what is shown could have a gap.
  if (fragments.length >= 100 && before && numberOf(fragments[0]) > numberOf(entries.lastElementChild) + 1) {
    entries.replaceChildren();
  }
  for (const fragment of [...late.splice(0), ...fragments]) {
    const known = document.getElementById(fragment.id);
    if (!known && numberOf(fragment) > numberOf(entries.lastElementChild)) {
      entries.insertAdjacentHTML("beforeend", fragment.html);
    } else if (known?.matches(".tool-call")) {
      if (occupied(known)) late.push(fragment);
      else morph(known, fragment.html, "outerHTML");
    }
  }
  const trimming = following && getSelection()?.isCollapsed !== false;
  while (trimming && entries.childElementCount > mostEntries) entries.firstElementChild?.remove();
  if (entries.firstElementChild !== before && numberOf(entries.firstElementChild) > 0) {
    earlier.search = `?before=${numberOf(entries.firstElementChild)}`;
    earlier.hidden = false;
  }
}
