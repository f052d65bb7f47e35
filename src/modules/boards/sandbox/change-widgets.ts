import { attempt, isEqual } from "es-toolkit";
import { type Document, isMap, visit } from "yaml";
import type { WidgetChange } from "../contract/widget-change.ts";
import { readDocument, write } from "./yaml.ts";

/** Without the objects that aliases share. */
const plainValueOf = (document: Document) => JSON.parse(JSON.stringify(document.toJS()));

/** Puts a copy of its value in place of each alias, so that a change to an anchor reaches nothing else. */
function expandAliases(document: Document): void {
  visit(document, {
    Alias(_, alias) {
      const { comment, commentBefore } = alias;
      const copy = document.createNode(alias.toJS(document), { aliasDuplicateObjects: false, flow: true });
      return Object.assign(copy, { comment, commentBefore });
    },
  });
}

export function changeWidgets(yaml: string, changes: WidgetChange[]): string {
  const wanted = plainValueOf(readDocument(yaml));
  for (const { node, part, field, value } of changes) wanted.nodes[node][part][field] = value;

  function changed(document: Document): Document {
    const nodeOf = (value: unknown): unknown => document.createNode(value, { flow: true });
    for (const { node, part, field, value } of changes) {
      const path = ["nodes", node, part];
      // A part that is an alias, or comes from a merge key, is written out.
      if (isMap(document.getIn(path)))
        document.setIn([...path, field], typeof value === "object" ? nodeOf(value) : value);
      else if (isMap(document.getIn(["nodes", node]))) document.setIn(path, nodeOf(wanted.nodes[node][part]));
    }
    return document;
  }

  // Replacing a field that held an anchor leaves its aliases with nothing to stand for, which cannot be written.
  const [, text] = attempt(() => write(changed(readDocument(yaml))));
  if (text && isEqual(plainValueOf(readDocument(text)), wanted)) return text;
  const expanded = readDocument(yaml);
  expandAliases(expanded);
  // The list of widgets may itself come from a merge key.
  if (!expanded.has("nodes")) expanded.set("nodes", expanded.createNode(wanted.nodes));
  return write(changed(expanded));
}
