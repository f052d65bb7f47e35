// How a parameter or a form's field is written when it is a list or an object.

import type { ParameterStyle } from "../contract/descriptions.ts";
import { isRecord, type Raw, text } from "./raw.ts";

const SEPARATORS = new Map([
  ["form", ","],
  ["spaceDelimited", " "],
  ["pipeDelimited", "|"],
  ["csv", ","],
  ["ssv", " "],
  ["tsv", "\t"],
  ["pipes", "|"],
]);

/** `undefined` is for the commonest style, in which a list repeats the name. */
export function styleOf(raw: Raw): ParameterStyle | undefined {
  if (isRecord(raw.content) || /json/.test(text(raw.contentType))) return { kind: "json" };
  if (raw.style === "deepObject") return { kind: "brackets" };
  // Only Swagger has the type on the parameter. It joins a list by default, where OpenAPI 3 repeats it.
  const isSwagger = raw.type === "array";
  const style = isSwagger ? text(raw.collectionFormat) || "csv" : text(raw.style) || "form";
  const separator = SEPARATORS.get(style);
  const explodes = !isSwagger && (raw.explode ?? style === "form");
  return separator && !explodes ? { kind: "joined", separator } : undefined;
}

export function stylesOf(fields: [name: string, raw: Raw][]): [string, ParameterStyle][] | undefined {
  const styles = fields.flatMap(([name, raw]): [string, ParameterStyle][] => {
    const style =
      styleOf(raw) ?? (raw.style === "form" || raw.explode === true ? { kind: "exploded" } : undefined);
    return style ? [[name, style]] : [];
  });
  return styles.length > 0 ? styles : undefined;
}
