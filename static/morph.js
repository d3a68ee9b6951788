// Changes an element to new HTML, and leaves alone whatever a person has done to it.

/** The HTML that each element was last given. @type {WeakMap<Element, string>} */
const shown = new WeakMap();
const stateful = /<(a|button|details|form|input|select|textarea)\b| class="(part|chart|icon)/;

/** Reports whether a person has text selected, or a comment open, in this part and not only in one within it.
 * @param {Element} part */
export function occupied(part) {
  if (part.id === "diff" && part.querySelector(".comment")) return true;
  const selection = getSelection();
  if (!selection?.anchorNode || selection.isCollapsed) return false;
  return [selection.anchorNode, selection.focusNode].some(
    (node) => (node instanceof Element ? node : node?.parentElement)?.closest(".part, #entries > *") === part,
  );
}

/** @param {Element} element @param {string} html @param {"innerHTML" | "outerHTML"} morphStyle */
export function morph(element, html, morphStyle) {
  if (shown.get(element) === html) return;
  shown.set(element, html);
  // Most changes are to a line of text. Where nothing has a state to lose, replacing is many times quicker.
  if (morphStyle === "innerHTML" && !stateful.test(html)) {
    element.innerHTML = html;
    return;
  }
  Idiomorph.morph(element, html, {
    morphStyle,
    callbacks: {
      beforeAttributeUpdated: (name) => name !== "open",
      beforeNodeMorphed(old, next) {
        if (!(old instanceof Element && next instanceof Element)) return true;
        if (old instanceof HTMLSelectElement) {
          const chosen = old.selectedOptions[0];
          if (old.length === next.childElementCount && old.innerHTML === next.innerHTML) return false;
          old.replaceChildren(...next.cloneNode(true).childNodes);
          if (chosen && ![...old.options].some((option) => option.value === chosen.value)) old.add(chosen);
          old.value = chosen?.value ?? "";
          return false;
        }
        if (old.id !== next.id) shown.delete(old);
        // A part within this one comes empty, and has a fragment of its own.
        return !(old.id === next.id && old.matches(".part, textarea, input:not([type=hidden])"));
      },
    },
  });
}
