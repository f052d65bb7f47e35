import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import { ApiError } from "../../../shared/errors.ts";
import { unpasted, yamlProblem } from "../../../shared/pasted-yaml.ts";
import { follow, type Key, parsePath, pathOf } from "../contract/board-path.ts";
import type { PathEdit, YamlOutcome } from "../contract/boards.ts";

const OPTIONS = { merge: true, stringKeys: true, prettyErrors: false, logLevel: "silent" } as const;

const refuse = (message: string): ApiError => new ApiError("invalid_request", message);

/** Writes a small flat object, such as a position or a row, on one line. */
function nodeOf(document: Document, value: unknown): unknown {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Collection(_, inner) {
      const values = inner.items.map((item) => (isMap(inner) ? (item as { value: unknown }).value : item));
      inner.flow = values.every(isScalar) && JSON.stringify(inner).length < 100;
    },
  });
  return node;
}

/** Sets a value by changing only the nodes that differ, so that comments on the others are kept. */
function assign(document: Document, keys: Key[], value: unknown): void {
  const present = document.getIn(keys, true);
  const isObject = typeof value === "object" && value !== null;
  if (isScalar(present) && !isObject && typeof present.value === typeof value) {
    Object.assign(present, { value, source: undefined, minFractionDigits: undefined });
  } else if (
    isMap(present) &&
    isObject &&
    !Array.isArray(value) &&
    present.items.length > 0 &&
    !present.has("<<")
  ) {
    for (const { key } of [...present.items]) if (!Object.hasOwn(value, String(key))) present.delete(key);
    for (const [field, inner] of Object.entries(value)) assign(document, [...keys, field], inner);
  } else {
    const { comment, commentBefore } = isNode(present)
      ? present
      : { comment: undefined, commentBefore: undefined };
    document.setIn(keys, Object.assign(nodeOf(document, value) as object, { comment, commentBefore }));
  }
}

/** Makes every parent on the path a real collection, replacing an alias, an empty value or a missing one. */
function ensureParents(document: Document, keys: Key[], root: unknown): void {
  for (let depth = 1; depth < keys.length; depth++) {
    const way = keys.slice(0, depth);
    const node = document.getIn(way, true);
    if (isAlias(node) || !isCollection(node))
      document.setIn(way, nodeOf(document, follow(root, way).value ?? {}));
  }
}

function apply(document: Document, root: unknown, { path, action, value }: PathEdit): void {
  const { keys, value: present } = follow(root, parsePath(path));
  if (keys.length === 0) throw refuse("An edit needs a path below the top, such as meta.title.");
  if (action === "delete" ? present === undefined : value === undefined) {
    throw refuse(action === "delete" ? `There is nothing at ${pathOf(keys)}.` : `${action} needs a value.`);
  }
  if (action === "append" && present != null && !Array.isArray(present))
    throw refuse(`${pathOf(keys)} is not a list. Use set.`);
  ensureParents(document, keys, root);
  if (action === "delete") {
    if (!document.deleteIn(keys))
      throw refuse(`${pathOf(keys)} comes from a merge key. Edit the YAML instead.`);
  } else if (action === "set") assign(document, keys, value);
  else {
    const list = document.getIn(keys, true);
    if (isSeq(list)) {
      if (list.items.length === 0) list.flow = false;
      list.add(nodeOf(document, value));
    } else assign(document, keys, [...((present as unknown[]) ?? []), value]);
  }
}

/** The `yaml` package garbles some text of several lines, unless it is made to write that text as JSON would. */
export function write(document: Document): string {
  visit(document, {
    Scalar(_, scalar, within) {
      const isInBrackets = within.some((node) => isCollection(node) && node.flow);
      const text = String(scalar.value);
      if (text.includes("\n") && (isInBrackets || /^\s/.test(text))) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}

export const readDocument = (text: string): Document => parseDocument(unpasted(text), OPTIONS);

function edited(text: string, edits: PathEdit[]): YamlOutcome {
  const lineCounter = new LineCounter();
  const document: Document = parseDocument(text, { ...OPTIONS, lineCounter });
  const [error] = document.errors;
  if (error)
    return {
      status: "refused",
      problem: {
        path: "",
        message: yamlProblem(text, error.message),
        line: lineCounter.linePos(error.pos[0]).line,
      },
    };
  let path = "";
  try {
    for (const edit of edits) {
      path = edit.path;
      apply(document, document.toJS(), edit);
    }
    if (edits.length === 0)
      return { status: "read", yaml: text, value: JSON.parse(JSON.stringify(document.toJS())) };
    // Read again, so that what is checked is what the stored text says.
    return edited(write(document), []);
  } catch (failure) {
    return {
      status: "refused",
      problem: { path, message: failure instanceof Error ? failure.message : String(failure) },
    };
  }
}

export const editYaml = (text: string, edits: PathEdit[]): YamlOutcome => edited(unpasted(text), edits);

export function linesOf(text: string, paths: string[]): (number | undefined)[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(unpasted(text), { ...OPTIONS, lineCounter });
  return paths.map((path) => {
    const keys = parsePath(path);
    const nodes = keys.map((_, at) => document.getIn(keys.slice(0, at + 1), true));
    const start = nodes.findLast(isNode)?.range?.[0];
    return start === undefined ? undefined : lineCounter.linePos(start).line;
  });
}
