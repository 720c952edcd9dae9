// Building and updating the page. Text only ever becomes text nodes, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | {length: number, readonly [at: number]: Child}} Child A leaf, or lists of them. */
/**
 * Attributes, and also: `on…` for a handler, `value` and `checked` for a field's state, `style` for
 * an object of CSS properties, `key` to tell siblings apart, and `keep` for an element whose inside
 * `render` leaves alone. A `false` or missing value sets nothing, except on `aria-…`.
 * @typedef {Record<string, unknown>} Props
 */

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function h(tag, props = {}, ...children) {
  return build(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function svg(tag, props = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/** @param {string} name A symbol in `icons.svg`. */
export function icon(name, classes = "") {
  const use = svg("use", { href: `/assets/icons.svg#${name}` });
  return svg("svg", { class: `icon ${classes}`.trim(), "aria-hidden": true }, use);
}

/**
 * Makes a container's children match these, keeping the elements that it can, so that focus,
 * scrolling and whatever is being typed are left alone.
 * @param {Element} container
 * @param {...Child} children
 */
export function render(container, ...children) {
  reconcile(container, nodes(children));
}

/**
 * What an element was last drawn with.
 * @param {Element} element
 * @param {string} name
 */
export const propOf = (element, name) => propsOf.get(element)?.[name];

/**
 * An element that the server's page is known to have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Props} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  element.append(...nodes(children));
  assign(element, props);
  return element;
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [document.createTextNode(String(child))] : [];
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Props} props
 */
function assign(element, props) {
  const before = propsOf.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || name === "keep") continue;
    if (name.startsWith("on")) Reflect.set(element, name, value || null);
    else if (name === "checked") Reflect.set(element, name, Boolean(value));
    else if (name === "value" && "value" in element) {
      const typing = element === document.activeElement && element.matches("input, textarea");
      if (!typing) element.value = String(value ?? "");
    } else if (name === "style") {
      element.style.cssText = "";
      for (const [key, part] of Object.entries(value ?? {})) element.style.setProperty(key, part);
    } else if (value !== before[name]) {
      const worded = name.startsWith("aria-") && typeof value === "boolean";
      if (typeof value === "boolean" && !worded) element.toggleAttribute(name, value);
      else if (value === undefined || value === null) element.removeAttribute(name);
      else element.setAttribute(name, String(value));
    }
  }
  propsOf.set(element, props);
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${propsOf.get(node)?.key ?? ""}`;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function reconcile(parent, wanted) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  const given = new Set(wanted);
  for (const node of parent.childNodes) {
    if (given.has(node) || !(propsOf.has(node) || node instanceof Text)) continue;
    const alike = spare.get(identity(node));
    if (alike) alike.push(node);
    else spare.set(identity(node), [node]);
  }
  const kept = wanted.map((node) => {
    const old = node.isConnected ? undefined : spare.get(identity(node))?.shift();
    return old ? update(old, node) : node;
  });
  const staying = new Set(kept);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  const props = propsOf.get(fresh);
  if (old instanceof Text) {
    if (old.data !== fresh.nodeValue) old.data = fresh.nodeValue ?? "";
  } else if (props && (old instanceof HTMLElement || old instanceof SVGElement)) {
    if (!props.keep) reconcile(old, [...fresh.childNodes]);
    assign(old, props);
  } else return fresh;
  return old;
}
