// Small helps for forms. None of them is needed to send one.

/** Offers only the thinking levels that the chosen model supports. */
export function offerLevels() {
  const model = document.querySelector("select[name=model]");
  const thinking = document.querySelector("select[name=thinking]");
  if (!(model instanceof HTMLSelectElement && thinking instanceof HTMLSelectElement)) return;
  const levels = model.selectedOptions[0]?.dataset.levels;
  for (const option of thinking.options) {
    option.hidden = option.disabled = Boolean(levels && option.value && !levels.split(" ").includes(option.value));
  }
  if (thinking.selectedOptions[0]?.disabled) thinking.value = "";
}

/** Opens a comment beneath a line of a diff. @param {HTMLButtonElement} button */
function comment(button) {
  const line = /** @type {Element} */ (button.parentElement);
  if (!line.nextElementSibling?.matches(".comment")) line.after(newComment(button.value, ""));
  line.nextElementSibling?.querySelector("textarea")?.focus();
}

/** @param {string} at @param {string} text */
function newComment(at, text) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("comment"));
  const box = document.importNode(template.content, true);
  box.querySelector("span")?.append(at);
  box.querySelector("input")?.setAttribute("value", at);
  box.querySelector("textarea")?.append(text);
  return box;
}

/** Keeps half-typed messages and comments through another form's page load, or a look at another page.
 * @param {string} page */
function keepDrafts(page) {
  /** @type {EventTarget | null} */
  let sent = null;
  const drafts = "textarea:is([name=task], [name=objective], [name=comment])";
  for (const [key, text] of JSON.parse(sessionStorage.getItem(page) ?? "[]")) {
    const field = document.getElementById(key);
    if (field instanceof HTMLTextAreaElement) {
      field.value ||= text;
      field.closest("details")?.setAttribute("open", "");
    } else if (document.getElementById("comment")) {
      const line = document.querySelector(`.line:has(> [value="${CSS.escape(key)}"])`);
      if (line) line.after(newComment(key, text));
      else document.getElementById("elsewhere")?.append(newComment(key, text));
    }
  }
  addEventListener("submit", (event) => {
    // With the server gone, the form will not arrive.
    sent = document.getElementById("connection")?.textContent ? null : event.target;
  });
  addEventListener("pagehide", () => {
    const fields = /** @type {HTMLTextAreaElement[]} */ ([...document.querySelectorAll(drafts)]);
    const kept = fields
      .filter((field) => field.form !== sent && field.value.trim())
      .map((field) => [field.id || field.parentElement?.querySelector("input")?.value, field.value]);
    if (kept.length > 0) sessionStorage.setItem(page, JSON.stringify(kept));
    else sessionStorage.removeItem(page);
  });
}

/** @param {MouseEvent} event */
function clicked(event) {
  const target = /** @type {Element} */ (event.target);
  for (const open of document.querySelectorAll(".confirm[open]")) {
    if (!open.contains(target)) open.removeAttribute("open");
  }
  const line = target.closest("button[name=add]");
  const bar = target.closest("[data-href]")?.getAttribute("data-href");
  if (line instanceof HTMLButtonElement) {
    event.preventDefault();
    comment(line);
  } else if (target.closest("[data-dismiss]")) {
    event.preventDefault();
    target.closest(".toast")?.remove();
  } else if (target.closest("#dispatch > summary")) {
    setTimeout(() => document.getElementById("field-task")?.focus());
  } else if (bar) {
    location.assign(bar);
  }
}

/** @param {string} address */
export function watchForms(address) {
  offerLevels();
  keepDrafts(address.split("?")[0]);
  addEventListener("change", offerLevels);
  addEventListener("click", clicked);
  addEventListener("submit", (event) => /** @type {Element} */ (event.target).setAttribute("aria-busy", "true"));
  // A notice that offers Undo stays until it is dismissed.
  setTimeout(() => document.querySelector(".toast:not(:has(form), :focus-within)")?.remove(), 6000);
}
