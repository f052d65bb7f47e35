// Tells an error inside HTTP 200 from data, for an API that has no integration.

import { isPlainObject } from "es-toolkit";
import { isEmpty } from "es-toolkit/compat";
import type { JsonObject } from "../../../../shared/common.ts";
import { lettersOf } from "../../contract/paging-names.ts";
import type { Reply } from "../integration.ts";

const ERROR_FIELD = /^err(ors?)?(messages?|msg|description|code|no)?$/;
const NO_ERROR = /^(0*|200|ok|none|null|false|success|no ?error)$/i;
const FAILED = /^(error|fail(ed|ure)?|\w*(denied|unauthori[sz]ed|forbidden))$/i;

const IDENTITY = /^(id|name|uu?id|.*(_id|Id))$/;
const OF_THE_REQUEST = /^(req|trace|correlation|log|error)/i;

/** A record's own `status` or `error` describes that record. A JSON-RPC reply's `id` is only the request's. */
const isRecord = (content: JsonObject): boolean =>
  !("jsonrpc" in content) &&
  Object.entries(content).some(
    ([name, value]) =>
      IDENTITY.test(name) && !OF_THE_REQUEST.test(name) && !/(Error|Exception)$/.test(String(value)),
  );

function reportsError([name, value]: [string, unknown]): boolean {
  if (!ERROR_FIELD.test(name)) return false;
  if (Array.isArray(value)) return value.length > 0;
  // Plain numbers under `errors` count them.
  if (typeof value === "number") return /(code|no)$/.test(name) && !NO_ERROR.test(String(value));
  if (!isPlainObject(value)) return !NO_ERROR.test(String(value));
  return "code" in value
    ? !NO_ERROR.test(String(value.code))
    : Object.values(value).some((inner) => typeof inner !== "number" && !isEmpty(inner));
}

function isFailure(content: JsonObject): boolean {
  const fields = Object.entries(content).map(([name, value]): [string, unknown] => [lettersOf(name), value]);
  const { status, result, code = status, success, ok, message, msg } = Object.fromEntries(fields);
  // Each API has its own codes for success, so a code counts only beside a message, and no data.
  const hasData = fields.some(([, value]) => typeof value === "object" && !isEmpty(value));
  const isBadCode = Number(code) >= 400 && !hasData && !NO_ERROR.test(String(message ?? msg ?? ""));
  return (
    fields.some(reportsError) ||
    [status, result].some((word) => typeof word === "string" && FAILED.test(word)) ||
    success === false ||
    ok === false ||
    isBadCode
  );
}

export function saysFailed({ content, path }: Reply): boolean {
  // A list of errors may be what was asked for.
  if (/errors?\/?$/i.test(path)) return false;
  if (typeof content === "string")
    return /^\s*(<\?[^>]*>\s*)?<\w+\b[^>]*\bstatus\s*=\s*["']error["']/.test(content.slice(0, 500));
  if (Array.isArray(content))
    return (
      content.length > 0 && content.every((item) => isPlainObject(item) && `${Object.keys(item)}` === "error")
    );
  return isPlainObject(content) && !isRecord(content) && isFailure(content);
}
