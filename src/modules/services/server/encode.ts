// Writes a call's parameters and body as the description says that the service reads them.

import { isPlainObject } from "es-toolkit";
import { ApiError } from "../../../shared/errors.ts";
import type { ParameterStyle } from "../contract/descriptions.ts";
import { FORM, type ServiceRequest } from "./http.ts";

type Pair = [name: string, value: string];

const textOf = (value: unknown): string =>
  typeof value === "object" ? JSON.stringify(value) : String(value);

/** Such as `filter[site][0]=hq`. */
const bracketed = (name: string, value: unknown): Pair[] =>
  typeof value === "object"
    ? Object.entries(value ?? {}).flatMap(([key, inner]) => bracketed(`${name}[${key}]`, inner))
    : [[name, String(value)]];

function pairsOf(name: string, value: unknown, style: ParameterStyle | undefined): Pair[] {
  if (value === null || value === undefined) return [];
  if (typeof value !== "object") return [[name, String(value)]];
  if (style?.kind === "json") return [[name, JSON.stringify(value)]];
  if (style?.kind === "brackets") return bracketed(name, value);
  if (style?.kind === "joined") {
    const parts = Array.isArray(value) ? value : Object.entries(value).flat();
    return parts.length > 0 ? [[name, parts.map(textOf).join(style.separator)]] : [];
  }
  if (Array.isArray(value)) return value.map((each) => [name, textOf(each)]);
  return style?.kind === "exploded"
    ? Object.entries(value).flatMap(([key, inner]) => pairsOf(key, inner, undefined))
    : [[name, JSON.stringify(value)]];
}

export const encodeFields = (fields: object, styles: Record<string, ParameterStyle> = {}): URLSearchParams =>
  new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) =>
      pairsOf(name, value, Object.hasOwn(styles, name) ? styles[name] : undefined),
    ),
  );

export function encodeBody(
  body: unknown,
  described: string | undefined,
  formStyles: Record<string, ParameterStyle> | undefined,
): Pick<ServiceRequest, "headers" | "body"> {
  const as = (type: string, text: string) => ({ headers: { "content-type": type }, body: text });
  if (body === undefined) return {};
  const essence = described?.split(";")[0]?.trim().toLowerCase();
  if (essence?.startsWith("multipart/"))
    throw new ApiError("not_supported", "This operation takes a file upload, which api_request cannot send.");
  if (essence === FORM && isPlainObject(body)) return as(FORM, String(encodeFields(body, formStyles)));
  const isJson = described !== undefined && /json/.test(described) && !described.includes("*");
  if (typeof body === "string" && !isJson)
    return as(described?.includes("*") || !described ? "text/plain" : described, body);
  return as(isJson ? described : "application/json", JSON.stringify(body));
}
