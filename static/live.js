// Keeps the page current over its socket. The server sends a frame only when asked for one.
import { offerLevels } from "./forms.js";
import { morph, occupied } from "./morph.js";
import { notify } from "./notify.js";
import { addEntries, keepingUp } from "./transcript.js";

/** @typedef {{id: string, html: string}} Fragment */
/** @typedef {{title: string, icon: string, alerts: import("./notify.js").Alert[], parts: Fragment[], entries: Fragment[]}} Frame */

/** The server speaks at least every ten seconds. */
const silenceLimit = 25_000;

const icon = /** @type {HTMLLinkElement} */ (document.getElementById("icon"));
const banner = /** @type {HTMLElement} */ (document.getElementById("connection"));

// This icon is needed just when the server cannot send it, so it goes into the cache now.
new Image().src = icon.dataset.offline ?? "";

/** Parts not yet shown, because a person is selecting or writing in them. @type {Map<string, string>} */
const held = new Map();

function showParts() {
  let holding = false;
  for (const [id, html] of held) {
    const part = document.getElementById(id);
    if (part && occupied(part)) {
      holding = true;
    } else if (part || !holding) {
      held.delete(id);
      if (part) morph(part, html, "innerHTML");
      if (id === "models") offerLevels();
    }
  }
}

/** @param {Frame} frame */
function show(frame) {
  if (document.title !== frame.title) document.title = frame.title;
  if (icon.getAttribute("href") !== frame.icon) icon.href = frame.icon;
  for (const { id, html } of frame.parts) {
    held.delete(id); // so that an outer part stays ahead of those within it
    held.set(id, html);
  }
  keepingUp(() => {
    addEntries(frame.entries);
    showParts();
  });
  notify(frame.alerts);
}

/** @param {string} address @param {number} failures */
export function connect(address, failures = 0) {
  const socket = new WebSocket(`ws://${location.host}${address}`);
  const over = new AbortController();
  let silence = 0;
  let owed = false;

  const askForMore = () => {
    if (!owed || socket.readyState !== WebSocket.OPEN) return;
    owed = false;
    socket.send("next");
  };
  const lost = () => {
    over.abort();
    clearTimeout(silence);
    socket.close();
    delete document.body.dataset.live;
    // One failure is often a restart, over before anyone could read of it.
    if (failures > 0 && !banner.textContent) {
      banner.textContent = "Connection lost. Trying again; “pitwall open” starts the server.";
      document.title = `Offline · ${document.title}`;
      icon.href = icon.dataset.offline ?? "";
    }
    setTimeout(() => connect(address, failures + 1), Math.min(3000, 200 * 2 ** failures));
  };
  /** @param {MessageEvent<string>} message */
  const heard = (message) => {
    failures = 0;
    clearTimeout(silence);
    silence = setTimeout(lost, silenceLimit);
    show(JSON.parse(message.data));
    if (!("live" in document.body.dataset)) {
      document.body.dataset.live = "";
      banner.textContent = "";
    }
    owed = true;
    // A hidden tab gets no animation frame, and so goes at the pace of the timer.
    if (!document.hidden) requestAnimationFrame(askForMore);
    setTimeout(askForMore, 1000);
  };

  const { signal } = over;
  socket.addEventListener("message", heard, { signal });
  socket.addEventListener("close", lost, { signal });
  document.addEventListener("visibilitychange", askForMore, { signal });
  document.addEventListener("selectionchange", showParts, { signal });
}
