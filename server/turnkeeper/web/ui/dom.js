/**
 * Draws descriptions of elements into the page, changing only what differs, so that focus and typing survive.
 * Strings only ever become text nodes: nothing here can parse markup.
 */

import { attempt } from "./attempt.js";

/**
 * @typedef {Shape | string | number | boolean | null | undefined | Children} Child
 * @typedef {Array<Child>} Children
 *
 * @typedef {object} KnownProps Handlers get their element first. See `attempt` for those that return a promise.
 * @property {string | number} [key] Tells siblings apart, where they can come, go or move.
 * @property {unknown} [value] Kept up to date, except while someone is typing something else.
 * @property {unknown} [initial] The value or tick that a field starts with, and which is then left to the user.
 * @property {(element: HTMLElement) => void} [drawn] Called after every drawing.
 * @property {(element: HTMLElement, event: MouseEvent) => unknown} [onclick]
 * @property {(field: HTMLInputElement) => unknown} [oninput]
 * @property {(field: HTMLInputElement) => unknown} [onchange]
 * @property {(field: HTMLInputElement) => unknown} [onfocus]
 * @property {(field: HTMLInputElement, event: KeyboardEvent) => unknown} [onkeydown]
 * @property {(form: HTMLFormElement, event: SubmitEvent) => unknown} [onsubmit]
 * @property {(element: HTMLElement) => unknown} [onscroll]
 * @property {(element: HTMLElement, event: DragEvent) => unknown} [ondragstart]
 * @property {(element: HTMLElement, event: DragEvent) => unknown} [ondragover]
 * @property {(element: HTMLElement, event: DragEvent) => unknown} [ondrop]
 * @typedef {KnownProps & Record<string, unknown>} Props
 *
 * @typedef {{node: any, shape: Shape | string}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "drawn", "input", "value", "checked", "class"]);

export class Shape {
  /** @param {string} selector @param {Props} props @param {Children} children */
  constructor(selector, props, children) {
    const [tag, ...classes] = selector.split(".");
    this.tag = tag || "div";
    this.classes = (props.class ? classes.concat(/** @type {any} */ (props.class)).filter(Boolean) : classes).join(" ");
    this.props = props;
    this.children = children;
  }
}

/**
 * Describe an element: `h("p.note", {title: "..."}, "text")`. The props may be left out.
 * @param {string} selector @param {Props | Child} [first] @param {Children} rest
 */
export function h(selector, first, ...rest) {
  const isProps = first && typeof first === "object" && !Array.isArray(first) && !(first instanceof Shape);
  return isProps ? new Shape(selector, first, rest) : new Shape(selector, {}, [first, ...rest]);
}

/**
 * Define a custom element, for a view with state of its own, and give the function that describes one.
 * @template T
 * @param {string} name @param {new () => HTMLElement & {view(input: T): Child}} element
 * @returns {(input: T) => Shape}
 */
export function component(name, element) {
  customElements.define(name, element);
  return (input) => h(name, { input });
}

/** A fault in one panel must not take the rest of the table with it. @param {() => Child} view @returns {Child} */
export function guarded(view) {
  try {
    return view();
  } catch (error) {
    reportError(error);
    return h("p.empty", "This part of the screen cannot be shown.");
  }
}

/** @type {WeakMap<Element, Map<string, Drawn>>} */
const drawnIn = new WeakMap();
/** @type {WeakMap<Element, Props>} */
const propsOf = new WeakMap();
/** @type {Map<Element, () => Child>} */
const roots = new Map();
/** @type {(() => void)[]} */
const afterwards = [];
let due = false;
let drawing = false;

/** Keep an element filled with a view for as long as it is in the page. @param {Element} root @param {() => Child} view */
export function mount(root, view) {
  roots.set(root, view);
  drawAll();
}

/** Draw everything again soon. Event handlers and the table's updates call it by themselves. */
export function redraw() {
  if (due) return;
  due = true;
  // A hidden tab gets no animation frames, and its title should still say whose turn it is.
  if (document.hidden) setTimeout(drawAll);
  else requestAnimationFrame(drawAll);
}

document.addEventListener("visibilitychange", drawAll);

/** Draw one component again now, for a change that concerns no other and comes many times a second. @param {any} element */
export function redrawAlone(element) {
  drawChildren(
    element,
    guarded(() => element.view(propsOf.get(element)?.input)),
  );
  for (const call of afterwards.splice(0)) call();
}

/** For code that is about to look at the page, and may have come sooner than the next frame. */
export function finishDrawing() {
  if (due) drawAll();
}

function drawAll() {
  due = false;
  drawing = true;
  try {
    for (const [root, view] of roots) {
      if (root.isConnected) drawChildren(root, guarded(view));
      else roots.delete(root);
    }
  } finally {
    drawing = false;
  }
  for (const call of afterwards.splice(0)) call();
}

/**
 * A child that is left out keeps its place in the numbering, so that its siblings stay the same elements.
 * @param {Child} child @param {string} place @param {Map<string, Shape | string>} into
 */
function flatten(child, place, into) {
  if (Array.isArray(child)) child.forEach((each, index) => flatten(each, `${place}.${index}`, into));
  else if (child instanceof Shape) into.set(`${child.tag} ${child.props.key ?? place}`, child);
  else if (typeof child === "number" || (child && child !== true)) into.set(place, String(child));
  return into;
}

/** Nodes that it did not draw, such as a refusal, are left where they are. @param {Element} parent @param {Child} children */
function drawChildren(parent, children) {
  if (Array.isArray(children) && children.length < 2 && children[0] === undefined && !drawnIn.has(parent)) return;
  const wanted = flatten(children, "", new Map());
  const before = drawnIn.get(parent) ?? new Map();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  for (const [key, { node }] of before) if (!wanted.has(key)) node.remove();
  const staying = new Set([...before.keys()].filter((key) => wanted.has(key)));
  /** @type {ChildNode | null} */
  let previous = null;
  for (const [key, shape] of wanted) {
    const old = before.get(key);
    const node = old?.node ?? create(shape, parent);
    if (shape !== old?.shape) {
      if (typeof shape === "string") node.data = shape;
      else update(node, shape);
    }
    // Moving a node takes the focus from it, so the ones that it has overtaken move instead.
    if (key !== staying.values().next().value && node.contains(document.activeElement)) {
      for (const ahead of staying) {
        if (ahead === key) break;
        staying.delete(ahead);
      }
    }
    if (key !== staying.values().next().value)
      parent.insertBefore(node, previous ? previous.nextSibling : parent.firstChild);
    staying.delete(key);
    after.set(key, { node, shape });
    previous = node;
  }
  drawnIn.set(parent, after);
}

/** @param {Shape | string} shape @param {Element} parent */
function create(shape, parent) {
  if (typeof shape === "string") return document.createTextNode("");
  const inSvg = shape.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, shape.tag) : document.createElement(shape.tag);
}

/** @param {any} element @param {Shape} shape */
function update(element, { props, classes, children }) {
  const old = propsOf.get(element) ?? {};
  propsOf.set(element, props);
  if ((element.getAttribute("class") ?? "") !== classes) element.setAttribute("class", classes);
  for (const name in old) if (!(name in props) && !NOT_ATTRIBUTES.has(name)) setProp(element, name, undefined);
  for (const name in props) {
    if (props[name] !== old[name] && !NOT_ATTRIBUTES.has(name)) setProp(element, name, props[name]);
  }
  drawChildren(element, "input" in props ? guarded(() => element.view(props.input)) : children);
  if ("checked" in props) element.checked = Boolean(props.checked);
  if ("value" in props && element.value !== String(props.value)) setValue(element, props, old);
  if (props.drawn) afterwards.push(() => props.drawn?.(element));
}

/** With `oninput`, the view has heard every key, so its value is the truth. @param {any} field @param {Props} props @param {Props} old */
function setValue(field, props, old) {
  const focused = field === document.activeElement && field.tagName !== "SELECT";
  if (focused && !props.oninput && field.value !== String(old.value)) return;
  const selected = focused && field.selectionStart === 0 && field.selectionEnd === field.value.length;
  field.value = props.value;
  // Someone about to type over 24 would otherwise add their digits to the 17 that has just replaced it.
  if (selected) field.select();
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name.startsWith("on")) element.addEventListener(name.slice(2), handle);
  else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (name === "initial") setProp(element, typeof value === "boolean" ? "checked" : "value", value);
  else if (value === undefined || value === null) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, String(value));
}

/** @param {Event} event */
function handle(event) {
  const element = /** @type {HTMLElement} */ (event.currentTarget);
  const handler = propsOf.get(element)?.[`on${event.type}`];
  if (event.type === "submit") event.preventDefault();
  // A field that is taken away reports a change, and half of a number must not be saved.
  if (typeof handler !== "function" || (drawing && event.type === "change")) return;
  void attempt(element, event, () => handler(element, event)).finally(redraw);
  redraw();
}
