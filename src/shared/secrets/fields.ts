// Secrets in parsed data, where a value's name and place are known.

import { isPlainObject, mapValues } from "es-toolkit";
import { mapBase64 } from "./base64.ts";
import { isSecret, isSecretInText, isSecretNumber, SCHEME, secrecyOf } from "./names.ts";
import type { Hide } from "./placeholder.ts";

/** What the data around a value says of it. */
export interface Place {
  /** The address that it was read from or is sent to. */
  address: string;
  /** Within a Kubernetes Secret, all of whose `data` is secret under any name. */
  isInSecret?: boolean;
}

export interface Hiding {
  hide: Hide;
  inText(text: string, place: Place): string;
}

const SECRETS_PATH = /\/api\/v1\/(?:namespaces\/[^/\s]+\/)?secrets\b/;

/** Paths whose replies hold tokens under ordinary names, such as `key` in NetBox and `sha1` in Gitea. */
const TOKENS_PATH = /\/(?:tokens|api[-_]?keys)\b/;
export const SENSITIVE_PATH = new RegExp(`${SECRETS_PATH.source}|${TOKENS_PATH.source}`);
const OPAQUE = /^(?![\da-f]{8}-[\da-f]{4}-)(?=.*\d)[\w+/=-]{32,}$/;

const SECRET_DATA = /^\/?(?:data|stringData)(?:[./]|$)/;

/** Inside these fields, `token` is a paging cursor and `secret` is the name of a Kubernetes Secret. */
const NON_SECRET_PARENT =
  /^(?:paging|pagination|page_?info|page|next|cursor|meta|metric|(?:common_)?labels)$/i;

/** Fields that hold an id or a paging link. */
const POINTER = /^(?:id|(?:\w*commit_)?sha|(?:next|prev|previous)(?:_?(?:url|link|page))?|\w*cursor)$/i;

/** A variable, a patch operation and a line of a diff each name a field in one value, and give it in another. */
const NAMING = ["name", "key", "field", "path", "Name", "Key"];
const NAMED = ["value", "before", "after", "Value"];

/** Inside these fields, a bare `key` or `community` is a secret. */
const PROTOCOL = /snmp|tacacs|radius/i;

/** A field that is to come under another name, with the names of the fields beside it and inside it. */
export interface Renaming {
  from: string;
  to: string;
  beside: string[];
  inside: string[];
}

/** Whether the rules here would miss a secret once the field is renamed. */
export function unmasksSecret({ from, to, beside, inside }: Renaming): boolean {
  if (from === to) return false;
  const isPair = beside.some((name) => NAMING.includes(name)) && beside.some((name) => NAMED.includes(name));
  return (
    secrecyOf(from) !== undefined ||
    (isPair && [...NAMING, ...NAMED].includes(from)) ||
    (PROTOCOL.test(from) && inside.some((name) => name === "key" || secrecyOf(name))) ||
    (NON_SECRET_PARENT.test(to) && inside.some((name) => secrecyOf(name)))
  );
}

function hideAll(value: unknown, hide: Hide): unknown {
  if (Array.isArray(value)) return value.map((item) => hideAll(item, hide));
  if (isPlainObject(value)) return mapValues(value, (inner) => hideAll(inner, hide));
  return value === null || value === undefined || value === "" ? value : hide(String(value));
}

function placeOf(record: Record<string, unknown>, outer: Place): Place {
  const address = [record.url, record.path].find(
    (own): own is string => typeof own === "string" && SENSITIVE_PATH.test(own),
  );
  const isInSecret =
    outer.isInSecret ||
    SECRETS_PATH.test(address ?? outer.address) ||
    record.kind === "Secret" ||
    record.kind === "SecretList" ||
    record.type === "Opaque";
  return { address: address ?? outer.address, isInSecret };
}

/** A database gives a number with many digits as text. */
const FRACTION = /^-?\d+\.\d+$/;

/** It has no room for a name, for base64 or for a token's shape. A reply of samples has little else. */
const SHORT_NUMBER = /^-?\d{1,10}(?:\.\d{1,20})?$/;

/** A `token` column may hold a parser's tokens. */
const isSecretCell = (name: string, cell: unknown): boolean =>
  FRACTION.test(String(cell)) ? isSecretNumber(name) : isSecretInText(name, String(cell));

const NAMING_COLUMN = /(?:name|key|variable|setting|option|parameter|property|path)$/i;
const VALUE_COLUMN = /value|(?:^|[^a-z])(?:val|setting)$/i;

/** In a table of settings, one column names what another holds. */
function hideInRow(row: unknown[], columns: unknown[], place: Place, hiding: Hiding): unknown[] {
  const namesBeside = (own: number): unknown[] =>
    row.filter(
      (cell, at) => at !== own && typeof cell === "string" && NAMING_COLUMN.test(String(columns[at])),
    );
  return row.map((cell, at) => {
    const names = [columns[at], ...(VALUE_COLUMN.test(String(columns[at])) ? namesBeside(at) : [])];
    return hideInValue(cell, names.map(String).find((name) => isSecretCell(name, cell)) ?? "", place, hiding);
  });
}

/** Arista's API returns configuration lines as keys. Redacted keys are numbered, so that two cannot collide. */
function withHiddenKeys(record: Record<string, unknown>, place: Place, { inText }: Hiding): object {
  if (!Object.keys(record).some((key) => key.includes(" "))) return record;
  return Object.fromEntries(
    Object.entries(record).map(([key, value], at) => {
      const hidden = key.includes(" ") ? inText(key, place) : key;
      return [hidden === key ? key : `${hidden} #${at + 1}`, value];
    }),
  );
}

/** In a list of arguments, a flag names the one after it. */
const nameInList = (before: unknown, name: string): string =>
  typeof before === "string" && /^--[\w-]+$/.test(before) && secrecyOf(before) ? before : name;

const isSample = (record: Record<string, unknown>): boolean =>
  "time" in record && typeof record.value === "number";

/** In the row of a sample or an alert, a label gives the name of a Kubernetes Secret. */
const namesSecret = (record: Record<string, unknown>): boolean =>
  (isSample(record) || "alertname" in record) &&
  /^[a-z][a-z\d.]*(?:-[a-z\d.]+)+$|^[a-z]+$/.test(String(record.secret));

function hideInRecord(record: Record<string, unknown>, name: string, outer: Place, hiding: Hiding): object {
  const place = placeOf(record, outer);
  const { columns, metadata } = record;
  const isInVault = isPlainObject(metadata) && "created_time" in metadata && "destroyed" in metadata;
  const named = NAMING.map((field) => record[field]).find(
    (given): given is string =>
      typeof given === "string" && Boolean(secrecyOf(given) || (place.isInSecret && SECRET_DATA.test(given))),
  );
  const hidden = mapValues(record, (value, field) => {
    if (field === "value" && isSample(record)) return value;
    const as = NAMED.includes(field) ? (named ?? name) : field;
    // A Secret's `data` is a map. In a list of Secrets, a number there counts its keys.
    const isKeyCount = field === "data" && typeof value === "number" && "type" in record;
    const isSecretByPlace =
      ((place.isInSecret || isInVault) && SECRET_DATA.test(as) && !isKeyCount) ||
      name === "passwords" ||
      // InfluxDB's `u` and `p` credentials, and a registry's `auth` in Docker's settings.
      (field === "p" && "u" in record) ||
      (field === "auth" && typeof value === "string" && /[.:]/.test(name));
    if (isSecretByPlace) return hideAll(value, hiding.hide);
    if ((field === "rows" || field === "values") && Array.isArray(columns) && Array.isArray(value))
      return value.map((row) =>
        Array.isArray(row) ? hideInRow(row, columns, place, hiding) : hideInValue(row, "", place, hiding),
      );
    if (/^(?:community|key)$/.test(field) && PROTOCOL.test(name))
      return hideInValue(value, "secret", place, hiding);
    // Gitea gives a variable's value as `data`.
    if (field === "data" && named && typeof value === "string")
      return hideInValue(value, named, place, hiding);
    const isPlain =
      (NON_SECRET_PARENT.test(name) && /^(?:token|secret)$/.test(field)) ||
      (field === "secret" && namesSecret(record));
    return hideInValue(value, isPlain ? "" : as, place, hiding);
  });
  return withHiddenKeys(hidden, place, hiding);
}

export function hideInValue(value: unknown, name: string, place: Place, hiding: Hiding): unknown {
  // The original is returned if nothing was hidden, so that a large reply is not held in memory twice.
  if (Array.isArray(value)) {
    const hidden = value.map((item, at) => hideInValue(item, nameInList(value[at - 1], name), place, hiding));
    return hidden.every((item, at) => item === value[at]) ? value : hidden;
  }
  if (isPlainObject(value)) {
    const hidden = hideInRecord(value, name, place, hiding);
    return Object.entries(hidden).every(([key, inner]) => key in value && inner === Reflect.get(value, key))
      ? value
      : hidden;
  }
  if (typeof value === "number") return isSecretNumber(name) ? hiding.hide(`${value}`) : value;
  if (typeof value !== "string") return value;
  if (SHORT_NUMBER.test(value) && !secrecyOf(name)) return value;
  // In a paging link, a `token` parameter is a cursor.
  if (POINTER.test(name))
    return value
      .split(/([?&]token=[^&\s]*)/)
      .map((part, at) => (at % 2 ? part : hiding.inText(part, place)))
      .join("");
  if (!isSecret(name, value) && !(TOKENS_PATH.test(place.address) && OPAQUE.test(value)))
    return mapBase64(value, (text) => hiding.inText(text, place)) ?? hiding.inText(value, place);
  const scheme = SCHEME.exec(value)?.[0] ?? "";
  return scheme + hiding.hide(value.slice(scheme.length));
}
