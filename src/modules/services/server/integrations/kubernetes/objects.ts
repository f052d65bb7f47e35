import { isPlainObject, mapValues, omit } from "es-toolkit";
import { HIDDEN } from "../../../../../shared/secrets/placeholder.ts";

/** Longer than a name or a date, and shorter than any copy of a Secret. */
const PLAIN_ANNOTATION_CHARS = 80;

/** Whatever a cluster serves has a kind, and a version too, except for its lists of APIs. */
export const isFromCluster = (content: unknown): boolean =>
  isPlainObject(content) &&
  typeof content.kind === "string" &&
  ("apiVersion" in content || "metadata" in content || content.kind.startsWith("API"));

/**
 * An object without `managedFields`, which only says which program set each field. Deploy tools keep a copy of what they
 * applied in an annotation, some of them compressed, so a Secret's long annotations are hidden.
 */
function tidyObject(object: unknown, isSecret: boolean): unknown {
  if (!isPlainObject(object) || !isPlainObject(object.metadata)) return object;
  const metadata = omit(object.metadata, ["managedFields"]);
  if (isSecret && isPlainObject(metadata.annotations))
    metadata.annotations = mapValues(metadata.annotations, (text) =>
      String(text).length > PLAIN_ANNOTATION_CHARS ? HIDDEN : text,
    );
  return { ...object, metadata };
}

/** Tidies one object, or each in a list or a table. */
export function tidy(content: unknown, isSecret: boolean): unknown {
  if (!isPlainObject(content)) return content;
  const { kind, rows, items } = content;
  if (kind === "Table" && Array.isArray(rows))
    return { ...content, rows: rows.map((row) => ({ ...row, object: tidyObject(row?.object, isSecret) })) };
  if (Array.isArray(items)) return { ...content, items: items.map((item) => tidyObject(item, isSecret)) };
  return tidyObject(content, isSecret);
}
