// Tells an error inside HTTP 200 from data, for an API that has no integration.

import { isPlainObject } from "es-toolkit";
import { isEmpty } from "es-toolkit/compat";
import type { JsonObject } from "../../../../shared/common.ts";
import { lettersOf } from "../../contract/paging-names.ts";
import type { Reply } from "../integration.ts";

const ERROR_FIELD = /^err(ors?)?(messages?|msg|description|code|no)?$/;
const NO_ERROR = /^(0*|200|ok|none|null|false|success|no ?error)$/i;
const FAILED = /^(error|fail(ed|ure)?|\w*(denied|unauthori[sz]ed|forbidden))$/i;

/** Fields that say how the request went. Any other field is the reply's own. */
const ENVELOPE =
  /^(stat(us)?|rc|result|success|ok|code|message|msg|data|time(stamp)?|path|err.*|(req(uest)?|trace|correlation|log)(uu)?id)$/;
const WRAPPER = /^(meta|response)$/;
const IDENTITY = /^(id|uu?id|(host)?name)$/i;
const ANY_ID = /(^id|_id|Id|ID)$/;

/** The fields of one reply in a batch of GraphQL, or in a list of errors. */
const IN_A_BATCH = /^(errors?|data|extensions)$/;

const namesAnError = (value: unknown): boolean =>
  typeof value === "string" && /(Error|Exception)$/.test(value);

const ownFields = (content: JsonObject): string[] =>
  Object.entries(content)
    .filter(([name, value]) => !ENVELOPE.test(lettersOf(name)) && value !== null && !namesAnError(value))
    .map(([name]) => name);

/** A record's `status` or `error` describes that record. An id alone may be the request's, so it makes no record. */
function isRecord(content: JsonObject): boolean {
  const own = ownFields(content);
  return (
    !("jsonrpc" in content) &&
    own.some((name) => IDENTITY.test(name)) &&
    (typeof content.status === "string" || own.some((name) => !ANY_ID.test(name)))
  );
}

function reportsError(name: string, value: unknown, hasMessage: boolean): boolean {
  if (!ERROR_FIELD.test(name)) return false;
  if (Array.isArray(value)) return value.length > 0;
  // A plain number may be a count of errors.
  if (typeof value === "number")
    return (/(code|no)$/.test(name) || (hasMessage && name !== "errors")) && !NO_ERROR.test(String(value));
  if (!isPlainObject(value)) return !NO_ERROR.test(String(value));
  return "code" in value
    ? !NO_ERROR.test(String(value.code))
    : Object.values(value).some((inner) => typeof inner !== "number" && !isEmpty(inner));
}

function isFailure(content: JsonObject): boolean {
  if (isRecord(content)) return false;
  const fields = Object.entries(content).map(([name, value]): [string, unknown] => [lettersOf(name), value]);
  const { status, stat, rc, result, code = status, success, ok, message, msg } = Object.fromEntries(fields);
  const hasMessage = !NO_ERROR.test(String(message ?? msg ?? ""));
  if ([success, ok].some((flag) => /^false$/i.test(String(flag)))) return true;
  if (fields.some(([name, value]) => reportsError(name, value, hasMessage))) return true;
  if (fields.some(([name, value]) => WRAPPER.test(name) && isPlainObject(value) && isFailure(value)))
    return true;

  // Each API has its own codes for success, so a code counts only beside a message, and no data.
  const hasData = fields.some(([, value]) => typeof value === "object" && !isEmpty(value));
  if ((Number(code) < 0 || Number(code) >= 400) && hasMessage && !hasData) return true;

  const word = [status, stat, rc, result].find((each) => typeof each === "string" && FAILED.test(each));
  if (!word && ![success, ok].some((flag) => String(flag) === "0")) return false;
  // With no message, it is the outcome of what the other fields describe. A job has "failed", a request an "error".
  const isOutcome = /^fail(ed|ure)$/i.test(String(word));
  return hasMessage || !ownFields(content).some((name) => isOutcome || !ANY_ID.test(name));
}

const isInBatch = (item: unknown): item is JsonObject =>
  isPlainObject(item) && ("jsonrpc" in item || Object.keys(item).every((name) => IN_A_BATCH.test(name)));

export function saysFailed({ content, path }: Reply): boolean {
  // A list of errors may be what was asked for.
  if (/errors?\/?$/i.test(path)) return false;
  if (typeof content === "string")
    return /^\s*(<\?[^>]*>\s*)?<\w+\b[^>]*\bstatus\s*=\s*["']error["']/.test(content.slice(0, 500));
  if (Array.isArray(content)) return content.every(isInBatch) && content.some(isFailure);
  return isPlainObject(content) && isFailure(content);
}
