// Nodes are plain data, and a button only names its action. So a redraw can keep every node that has not
// changed, and news from the table never takes a key from under a thumb. Strings become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | boolean | undefined>} Attributes */

/**
 * @param {string} tag with its classes, as `p.soft`
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} tag @param {Child[]} children */
export function box(tag, ...children) {
  return make(tag, {}, ...children);
}

/**
 * @param {string} classes as `.main.wide`
 * @param {[action: string, value?: string]} does
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function button(classes, [action, value], attributes, ...children) {
  return make(
    `button${classes}`,
    { type: "button", "data-do": action, "data-with": value, ...attributes },
    ...children,
  );
}

/** @param {Element} parent @param {Child[]} children */
export function show(parent, ...children) {
  patchChildren(parent, box("div", ...children));
}

/** @param {Element} old @param {Element} fresh */
function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
  wanted.forEach((node, at) => {
    const there = old.childNodes[at];
    if (!there) old.append(node);
    else if (there instanceof Element && node instanceof Element && isSame(there, node)) patch(there, node);
    else if (!there.isEqualNode(node)) there.replaceWith(node);
  });
}

/** Whether a node can be kept. A new `data-key` turns its cards over. @param {Element} old @param {Element} fresh */
function isSame(old, fresh) {
  return old.tagName === fresh.tagName && old.getAttribute("data-key") === fresh.getAttribute("data-key");
}

/** @param {Element} old @param {Element} fresh */
function patch(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    // The page's security policy allows a style only as a property.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

/** @param {string} selector */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Sets hands under each other, each after its label. @param {[label: string, rows: string[]][]} hands */
export function beforeAndAfter(...hands) {
  const cells = hands.flatMap(([label, rows]) => [box("dt", label), box("dd", ...rows.map((row) => box("span", row)))]);
  return box("dl", ...cells);
}
