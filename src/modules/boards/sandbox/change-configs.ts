import { isEqual } from "es-toolkit";
import { type Document, isMap, visit } from "yaml";
import type { ConfigChange } from "../contract/config-change.ts";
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

export function changeConfigs(yaml: string, changes: ConfigChange[]): string {
  const wanted = plainValueOf(readDocument(yaml));
  for (const { node, option, value } of changes) wanted.nodes[node].config[option] = value;

  function changed(document: Document): Document {
    for (const { node, option, value } of changes) {
      const path = ["nodes", node, "config"];
      // A config that is an alias, or comes from a merge key, is written out.
      if (isMap(document.getIn(path))) document.setIn([...path, option], value);
      else if (isMap(document.getIn(["nodes", node])))
        document.setIn(path, document.createNode(wanted.nodes[node].config, { flow: true }));
    }
    return document;
  }

  const text = write(changed(readDocument(yaml)));
  if (isEqual(plainValueOf(readDocument(text)), wanted)) return text;
  const expanded = readDocument(yaml);
  expandAliases(expanded);
  // The list of widgets may itself come from a merge key.
  if (!expanded.has("nodes")) expanded.set("nodes", expanded.createNode(wanted.nodes));
  return write(changed(expanded));
}
