// The minimal DOM that Preact needs, for a worker or an isolate that has none.
import {
  type Drawn,
  MAX_DRAWN_NODES,
  WIDGET_TAGS,
} from "../../../../../src/modules/boards/contract/widget-frame.ts";

type Listener = (this: WidgetNode, event: object) => void;

const TEXT = "#text";

/** As in React, a number is in pixels unless its property has no unit. */
const UNITLESS =
  /^--|opacity|^flex(Grow|Shrink)?$|^(fontWeight|lineHeight|zIndex|order|scale|aspectRatio|grid(Row|Column).*)$/i;

/** SVG spells these in camel case itself. Models write the others, such as `textAnchor`, as React does. */
const CAMEL_CASE =
  /^(viewBox|preserveAspectRatio|pathLength|textLength|lengthAdjust|spreadMethod|ref[XY]|marker(Width|Height)|.*(Units|Transform))$/;

const hyphenate = (name: string): string => name.replace(/[A-Z]/g, "-$&").toLowerCase();

function attributeName(name: string, isSvg: boolean): string {
  if (name === "className") return "class";
  if (name === "htmlFor") return "for";
  return isSvg && name !== "tabIndex" && !CAMEL_CASE.test(name) ? hyphenate(name) : name;
}

class Style {
  [property: string]: unknown;

  setProperty(name: string, value: unknown): void {
    this[name] = value;
  }
}

function cssOf({ cssText = "", ...properties }: Style): string {
  const rules = Object.entries(properties).map(([name, value]) => {
    const unit = typeof value === "number" && !UNITLESS.test(name) ? "px" : "";
    return value === "" ? "" : `${name.startsWith("--") ? name : hyphenate(name)}:${value}${unit};`;
  });
  return rules.join("") + cssText;
}

let lastId = 0;

const factory = {
  createElementNS: (namespace: string, tag: string) => new WidgetNode(tag, namespace),
  createTextNode: (data: string) => Object.assign(new WidgetNode(TEXT), { data }),
};

/** Preact assigns to any member that has an attribute's name, so what is not DOM is private. */
export class WidgetNode {
  readonly ownerDocument = factory;
  readonly style = new Style();
  readonly namespaceURI: string | undefined;
  parentNode: WidgetNode | null = null;
  firstChild: WidgetNode | null = null;
  nextSibling: WidgetNode | null = null;
  data = "";
  #previous: WidgetNode | null = null;
  #last: WidgetNode | null = null;
  readonly #id = ++lastId;
  readonly #tag: string;
  readonly #attributes = new Map<string, string>();
  readonly #listeners = new Map<string, Listener>();

  constructor(tag: string, namespace?: string) {
    if (tag !== TEXT && !WIDGET_TAGS.has(tag)) throw new Error(`A widget cannot use <${tag}>.`);
    this.#tag = tag;
    this.namespaceURI = namespace;
  }

  #link(before: WidgetNode | null, after: WidgetNode | null): void {
    if (before) before.nextSibling = after;
    else this.firstChild = after;
    if (after) after.#previous = before;
    else this.#last = before;
  }

  insertBefore(node: WidgetNode, next: WidgetNode | null): void {
    node.remove();
    node.parentNode = this;
    this.#link(next ? next.#previous : this.#last, node);
    this.#link(node, next);
  }

  remove(): void {
    if (this.parentNode) this.parentNode.#link(this.#previous, this.nextSibling);
    this.parentNode = this.#previous = this.nextSibling = null;
  }

  setAttribute(name: string, value: unknown): void {
    this.#attributes.set(name, String(value));
  }

  removeAttribute(name: string): void {
    this.#attributes.delete(name);
  }

  addEventListener(name: string, listener: Listener): void {
    this.#listeners.set(name, listener);
  }

  removeEventListener(name: string): void {
    this.#listeners.delete(name);
  }

  dispatchEvent(event: { type: string }): void {
    this.#listeners.get(event.type)?.call(this, event);
  }

  /** What is inside this node. Each node is noted in `byId`, so that an event can find it. */
  describeChildren(byId: Map<number, WidgetNode>): Drawn[] {
    const children: Drawn[] = [];
    for (let child = this.firstChild; child; child = child.nextSibling) children.push(child.#describe(byId));
    return children;
  }

  #describe(byId: Map<number, WidgetNode>): Drawn {
    byId.set(this.#id, this);
    if (byId.size > MAX_DRAWN_NODES) throw new Error(`A widget may draw ${MAX_DRAWN_NODES} nodes at most.`);
    if (this.#tag === TEXT) return String(this.data);
    const isSvg = this.namespaceURI?.endsWith("svg") ?? false;
    const named = [...this.#attributes].map(([name, value]) => [attributeName(name, isSvg), value]);
    const style = cssOf(this.style);
    return {
      id: this.#id,
      tag: this.#tag,
      attributes: { ...Object.fromEntries(named), ...(style && { style }) },
      events: [...this.#listeners.keys()],
      children: this.describeChildren(byId),
    };
  }
}
