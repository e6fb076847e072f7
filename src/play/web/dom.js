// Builds elements. Strings only ever become text nodes, so a user's text cannot become markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** What the solver wrote into this page. */
export const data = JSON.parse(byId("data").textContent ?? "");

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  // After Back, a browser would put old values into the controls, and not tell the game.
  const isControl = tag === "input" || tag === "select";
  return furnish(document.createElement(tag), isControl ? { autocomplete: "off", ...attributes } : attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Node[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", action);
  return node;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {Element} node
 * @param {boolean} available
 */
export function setAvailable(node, available) {
  node.setAttribute("aria-disabled", String(!available));
}

/**
 * @param {Element} node
 * @param {Record<string, boolean>} classes
 */
export function setClasses(node, classes) {
  for (const [name, on] of Object.entries(classes)) node.classList.toggle(name, on);
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Lets a field for numbers take the digits of any script, such as Persian, which it would ignore.
 * @param {HTMLInputElement} field
 */
export function acceptAllDigits(field) {
  const isDigit = (/** @type {number} */ code) => /\p{Nd}/u.test(String.fromCodePoint(code));
  /** @param {string} digit Unicode has each script's digits in a row, from 0. */
  const value = (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (isDigit(zero - 1)) zero--;
    return String((code - zero) % 10);
  };
  field.addEventListener("beforeinput", (event) => {
    const plain = event.data?.replace(/\p{Nd}/gu, value);
    if (!plain || plain === event.data) return;
    event.preventDefault();
    // Nothing else can insert at the cursor of such a field.
    document.execCommand("insertText", false, plain);
  });
}
