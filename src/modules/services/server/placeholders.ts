// Puts values in the `{{name}}`s of a call's path and parameters, so that each stays one value.

import { mapValues } from "es-toolkit";
import { ApiError } from "../../../shared/errors.ts";
import type { Cell } from "../../../shared/tables.ts";
import { clip } from "../../../shared/text.ts";

export type Values = Record<string, Cell>;

/** Text as it was written, or a value that goes between two such texts. Null means that nothing is chosen. */
export type Piece = string | Slot;

export interface Slot {
  name: string;
  value: Cell;
}

/** A system's own way to put values in a parameter that holds a query. */
export type Fill = (param: string, text: string, values: Values) => string | undefined;

const PLACEHOLDER = /(\\?)\{\{\s*([a-z]\w*)\s*\}\}/gi;

/** `\{{` keeps a placeholder as it is. An unknown name is refused, since sent as it is it would match nothing. */
export function piecesOf(text: string, values: Values): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: whole, 1: isEscaped, 2: name = "", index } of text.matchAll(PLACEHOLDER)) {
    if (!isEscaped && !Object.hasOwn(values, name))
      throw new ApiError(
        "invalid_request",
        `{{${name}}} needs the filter ${name}, or a backslash before it to be sent as it is. The names are: ${Object.keys(values).join(", ")}.`,
      );
    pieces.push(text.slice(end, index), isEscaped ? whole.slice(1) : { name, value: values[name] ?? null });
    end = index + whole.length;
  }
  return [...pieces, text.slice(end)].filter((piece) => piece !== "");
}

/** The names of a text's placeholders. */
export const placeholdersIn = (text: string): string[] =>
  [...text.matchAll(PLACEHOLDER)].flatMap(([, isEscaped, name = ""]) => (isEscaped ? [] : name));

/** The text, written so that it has no placeholder. */
export const withoutPlaceholders = (text: string): string => text.replace(PLACEHOLDER, "\\$&");

export const isSlot = (piece: Piece | undefined): piece is Slot => typeof piece === "object";

export function chosen({ name, value }: Slot): string {
  if (value !== null) return String(value);
  throw new ApiError("invalid_request", `Choose a value for ${name}, or give that filter a default.`);
}

const unfit = (slot: Slot, why: string): ApiError =>
  new ApiError("invalid_request", `${slot.name} is "${clip(chosen(slot), 60)}", which ${why}.`);

export const filled = (pieces: Piece[], write: (slot: Slot) => string): string =>
  pieces.map((piece) => (isSlot(piece) ? write(piece) : piece)).join("");

/** For a value that is outside any string of a query. */
export function bare(slot: Slot): string {
  if (/^(-?[\d.]+|[\w:]+)$/.test(chosen(slot))) return chosen(slot);
  throw unfit(slot, "is no name, number or duration. Put the placeholder in quotes");
}

function inPath(slot: Slot): string {
  const text = chosen(slot).toWellFormed();
  if (/^\.*$/.test(text)) throw unfit(slot, "cannot be part of a path");
  return encodeURIComponent(text);
}

/** Systems differ on how a quote is escaped, so a value that could end one is refused. */
function inText(text: string, slot: Slot): string {
  const quotes = [..."\"'`"].filter((quote) => text.includes(quote));
  if (quotes.length > 0 && [...quotes, "\\"].some((mark) => chosen(slot).includes(mark)))
    throw unfit(slot, "could end the quotes that it is put in. Give it a parameter of its own");
  return chosen(slot);
}

/** A parameter that is only a placeholder takes the value as it is, and is left out if nothing is chosen. */
function inParam(param: string, text: string, values: Values, fill: Fill | undefined): Cell {
  const pieces = piecesOf(text, values);
  const [first] = pieces;
  if (pieces.length === 1 && isSlot(first)) return first.value;
  const known = pieces.some(isSlot) ? fill?.(param, text, values) : undefined;
  return known ?? filled(pieces, (slot) => inText(text, slot));
}

/** Braces that were percent-encoded are text, and must not become a placeholder by being decoded. */
function decoded(written: string): string {
  const asText = (part: string): string => withoutPlaceholders(new URLSearchParams(`=${part}`).get("") ?? "");
  let [text, end] = ["", 0];
  for (const { 0: whole, index } of written.matchAll(PLACEHOLDER)) {
    text += asText(written.slice(end, index)) + whole;
    end = index + whole.length;
  }
  return text + asText(written.slice(end));
}

/** A pair with no placeholder keeps its spelling. */
function inQuery(query: string, values: Values, fill: Fill | undefined): string {
  const pairs = query.split("&").flatMap((pair) => {
    const [, name = "", written = ""] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    if (written.search(PLACEHOLDER) < 0) return pair;
    const value = inParam(decoded(name), decoded(written), values, fill);
    return value === null ? [] : `${name}${new URLSearchParams({ "": String(value) })}`;
  });
  return pairs.join("&");
}

export interface Template {
  path: string;
  params?: Record<string, unknown>;
}

export function withValues({ path, params = {} }: Template, values: Values, fill?: Fill): Required<Template> {
  const [, route = "", query = ""] = /^([^?]*\??)(.*)$/s.exec(path) ?? [];
  return {
    path: filled(piecesOf(route, values), inPath) + inQuery(query, values, fill),
    params: mapValues(params, (given, param) =>
      typeof given === "string" ? inParam(param, given, values, fill) : given,
    ),
  };
}
