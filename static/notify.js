// Desktop notifications, for a person who has asked for them.

/** @typedef {{key: string, text: string, body: string, url: string}} Alert */

const button = /** @type {HTMLButtonElement} */ (document.getElementById("notify"));
const possible = "Notification" in window;
const wanted = () => possible && Notification.permission === "granted" && localStorage.getItem("notify") === "on";

/** The alerts of the last frame. Those of the first are no news. @type {Set<string> | undefined} */
let known;

/** @param {Alert[]} alerts */
export function notify(alerts) {
  for (const { key, text, body, url } of alerts) {
    if (!known || known.has(key) || !wanted()) continue;
    // With a tag, several tabs show it once.
    new Notification(text, { body, tag: key }).addEventListener("click", () => open(url));
  }
  known = new Set(alerts.map((alert) => alert.key));
}

function label() {
  const blocked = possible && Notification.permission === "denied";
  button.hidden = !possible;
  button.ariaPressed = String(wanted());
  button.title = blocked ? "Allow notifications in the browser's settings for this site" : "When a run needs you";
  button.lastElementChild?.replaceChildren(blocked ? "Notifications blocked" : wanted() ? "Notifying" : "Notify me");
}

export function offerNotifications() {
  label();
  button.addEventListener("click", async () => {
    localStorage.setItem("notify", wanted() ? "off" : "on");
    await Notification.requestPermission();
    label();
  });
}
