// The keyboard. An element names its own key in data-key; j and k walk the elements with data-step.

const enabled = /** @type {HTMLInputElement} */ (document.getElementById("single-keys"));
let prefix = "";

/** @param {number} by */
function step(by) {
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-step]")]);
  const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  stops[Math.max(0, Math.min(stops.length - 1, at + by))]?.focus();
}

function newRun() {
  const form = document.getElementById("dispatch");
  if (!form) return location.assign("/?new=1");
  form.setAttribute("open", "");
  document.getElementById("field-task")?.focus();
}

/** Acts on a key, and reports whether it has a meaning. @param {string} key */
function shortcut(key) {
  const target = document.querySelector(`[data-key="${CSS.escape(prefix + key)}"]`);
  prefix = key === "g" ? "g " : "";
  if (target instanceof HTMLElement) {
    if (key === "/") target.focus();
    else target.click();
  } else if (key === "j" || key === "k") {
    step(key === "j" ? 1 : -1);
  } else if (key === "n") {
    newRun();
  } else {
    return false;
  }
  return true;
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.matches("textarea, select, input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (event.isComposing) return;
  if (event.key === "Escape") {
    if (typing) target.blur();
    for (const open of document.querySelectorAll(".confirm[open]")) open.removeAttribute("open");
  } else if (typing && modified && event.key === "Enter") {
    event.preventDefault();
    /** @type {HTMLElement | null | undefined} */ (target.closest("form")?.querySelector("button.primary"))?.click();
  } else if (!typing && !modified && enabled.checked && shortcut(event.key)) {
    event.preventDefault();
  }
}

export function watchKeys() {
  enabled.checked = localStorage.getItem("keys") !== "off";
  enabled.addEventListener("change", () => localStorage.setItem("keys", enabled.checked ? "on" : "off"));
  addEventListener("keydown", pressed);
}
