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

const PLACEHOLDER = /(\\?)\{\{\s*(\w+)\s*\}\}/g;

/** Only known names are placeholders, and `\{{` keeps one as it is. */
export function piecesOf(text: string, values: Values): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: whole, 1: isEscaped, 2: name = "", index } of text.matchAll(PLACEHOLDER)) {
    if (!Object.hasOwn(values, name)) continue;
    pieces.push(text.slice(end, index), isEscaped ? whole.slice(1) : { name, value: values[name] ?? null });
    end = index + whole.length;
  }
  return [...pieces, text.slice(end)].filter((piece) => piece !== "");
}

/** The text, written so that these names are no placeholders in it. */
export const withoutPlaceholders = (text: string, names: string[]): string =>
  text.replace(PLACEHOLDER, (whole, _escape, name) => (names.includes(name) ? `\\${whole}` : whole));

export const isSlot = (piece: Piece | undefined): piece is Slot => typeof piece === "object";

export function chosen({ name, value }: Slot): string {
  if (value !== null) return String(value);
  throw new ApiError("invalid_request", `Choose a value for ${name}, or give that filter a default.`);
}

export const unfit = (slot: Slot, why: string): ApiError =>
  new ApiError("invalid_request", `${slot.name} is "${clip(chosen(slot), 60)}", which ${why}.`);

export const filled = (pieces: Piece[], write: (slot: Slot) => string): string =>
  pieces.map((piece) => (isSlot(piece) ? write(piece) : piece)).join("");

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

function inQuery(query: string, values: Values, fill: Fill | undefined): string {
  if (piecesOf(query, values).join("") === query) return query;
  const pairs = [...new URLSearchParams(query)].flatMap(([param, text]) => {
    const value = inParam(param, text, values, fill);
    return value === null ? [] : [[param, String(value)]];
  });
  return `?${new URLSearchParams(pairs)}`;
}

export interface Template {
  path: string;
  params?: Record<string, unknown>;
}

export function withValues({ path, params = {} }: Template, values: Values, fill?: Fill): Required<Template> {
  const [, route = "", query = ""] = /^([^?]*)(.*)$/s.exec(path) ?? [];
  return {
    path: filled(piecesOf(route, values), inPath) + inQuery(query, values, fill),
    params: mapValues(params, (given, param) =>
      typeof given === "string" ? inParam(param, given, values, fill) : given,
    ),
  };
}

/** The names that a call's placeholders use. */
export const namesUsed = ({ path, params = {} }: Template, values: Values): string[] =>
  [path, ...Object.values(params)].flatMap((text) =>
    piecesOf(String(text), values)
      .filter(isSlot)
      .map(({ name }) => name),
  );
