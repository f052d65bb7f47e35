// Parses HTML as a browser does, within an isolate's memory and stack.
import { defaultTreeAdapter, type DefaultTreeAdapterTypes as Html, parse } from "parse5";

/** Tags that are never closed nest without end. Browsers stop at a depth too. */
const MAX_DEPTH = 200;

export const isElement = (node: Html.Node): node is Html.Element => "tagName" in node;

export const attribute = ({ attrs }: Html.Element, wanted: string): string | undefined =>
  attrs.find(({ name }) => name === wanted)?.value;

/** Whether an element's tag or ARIA role matches. */
export const is = (element: Html.Element, kinds: RegExp): boolean =>
  kinds.test(element.tagName) || kinds.test(attribute(element, "role") ?? "");

export const childrenOf = (parent: Html.ParentNode, tags = /./): Html.Element[] =>
  parent.childNodes.filter(isElement).filter(({ tagName }) => tags.test(tagName));

export const descendantsOf = (parent: Html.ParentNode): Html.Element[] =>
  childrenOf(parent).flatMap((child) => [child, ...descendantsOf(child)]);

const TEXT_NODE_CHARS = 500;

/** parse5 adds each word with `+=`, and V8 keeps the pieces: 70 MB for 4 MB of prose. `join` makes one string. */
function insertText(parent: Html.ParentNode, text: string): void {
  const last = parent.childNodes.at(-1);
  if (last && "value" in last && last.value.length < TEXT_NODE_CHARS)
    last.value = [last.value, text].join("");
  else defaultTreeAdapter.appendChild(parent, defaultTreeAdapter.createTextNode(text));
}

/** Flattens the elements below the depth limit into siblings, each with its own text. */
function limitDepth(parent: Html.ParentNode, depth: number): void {
  if (depth < MAX_DEPTH) {
    for (const child of childrenOf(parent)) limitDepth(child, depth + 1);
    return;
  }
  const waiting = parent.childNodes.splice(0).reverse();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    parent.childNodes.push(node);
    const firstInner = isElement(node) ? node.childNodes.findIndex(isElement) : -1;
    if (isElement(node) && firstInner >= 0)
      for (const inner of node.childNodes.splice(firstInner).reverse()) waiting.push(inner);
  }
}

export function parseHtml(html: string): Html.Document {
  const document = parse(html, {
    scriptingEnabled: false,
    treeAdapter: { ...defaultTreeAdapter, insertText },
  });
  limitDepth(document, 0);
  return document;
}
