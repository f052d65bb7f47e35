// Shows what a widget's worker says it drew. The worker is not trusted, so only listed tags are made, and
// they are given attributes and text, never markup.
import { pick } from "es-toolkit";
import {
  type Drawn,
  type DrawnElement,
  MAX_DRAWN_NODES,
  type ToWidget,
  WIDGET_EVENTS,
  WIDGET_TAGS,
} from "../../../../../src/modules/boards/contract/widget-frame.ts";

const SVG = "http://www.w3.org/2000/svg";
const REFUSED_ATTRIBUTE = /^on|href|src|^autofocus$/i;
const EVENT_FIELDS = ["key", "button", "shiftKey", "clientX", "clientY", "offsetX", "offsetY"] as const;

export function createPainter(root: Element, send: (event: ToWidget) => void): (nodes: Drawn[]) => void {
  let elements = new Map<number, Element>();
  let earlier = elements;
  let count = 0;

  function create({ id, tag }: DrawnElement, parent: Element): Element {
    if (!WIDGET_TAGS.has(tag)) throw new Error(`A widget cannot use <${tag}>.`);
    const element = document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
    forwarders.set(element, (event) => {
      const fields = pick(event as MouseEvent & KeyboardEvent, EVENT_FIELDS);
      const target = pick(element as HTMLInputElement, ["value", "checked"]);
      send({ type: "event", id, name: event.type, fields, target });
    });
    return element;
  }

  function nodeFor(drawn: Drawn, parent: Element, inPlace: ChildNode | null): Node {
    if (++count > MAX_DRAWN_NODES) throw new Error(`A widget may draw ${MAX_DRAWN_NODES} nodes at most.`);
    if (typeof drawn === "string")
      return inPlace instanceof Text && inPlace.data === drawn ? inPlace : new Text(drawn);
    // Elements are kept from one drawing to the next, and with them focus, scrolling and transitions.
    const element = earlier.get(drawn.id) ?? create(drawn, parent);
    elements.set(drawn.id, element);
    paintChildren(element, drawn.children);
    update(element, drawn);
    return element;
  }

  function paintChildren(parent: Element, children: Drawn[]): void {
    const kept = new Set(children.map((child) => typeof child !== "string" && earlier.get(child.id)));
    for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
    let next = parent.firstChild;
    for (const child of children) {
      const node = nodeFor(child, parent, next);
      // Stale text goes first, or the element after it would be moved and lose the focus.
      while (next instanceof Text && next !== node) next = removeAndAdvance(next);
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    }
    while (next) next = removeAndAdvance(next);
  }

  return (nodes) => {
    [earlier, elements, count] = [elements, new Map(), 0];
    paintChildren(root, nodes);
  };
}

const forwarders = new WeakMap<EventTarget, (event: Event) => void>();

const forward = (event: Event): void => forwarders.get(event.currentTarget as Element)?.(event);

function removeAndAdvance(node: ChildNode): ChildNode | null {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(element: Element, { attributes, events }: DrawnElement): void {
  for (const name of element.getAttributeNames()) if (!(name in attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) {
    if (!REFUSED_ATTRIBUTE.test(name) && element.getAttribute(name) !== value)
      element.setAttribute(name, value);
  }
  // A field that is being typed in has a newer value than the worker's, so it is left alone.
  const isField = element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
  if (isField && attributes.value !== undefined && !element.matches(":focus"))
    element.value = attributes.value;
  if (element instanceof HTMLInputElement && !element.matches(":focus"))
    element.checked = "checked" in attributes;
  for (const name of WIDGET_EVENTS) {
    if (events.includes(name)) element.addEventListener(name, forward);
    else element.removeEventListener(name, forward);
  }
}
