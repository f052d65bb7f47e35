import { isPlainObject, mapValues } from "es-toolkit";
import { isUnder } from "../../contract/url-scope.ts";
import type { ApiCall } from "../api-call.ts";
import { type RecordRef, refersTo } from "./dependencies.ts";
import type { Reference, Source } from "./source.ts";
import { escaped } from "./template.ts";

/** A deleted record, and the write that makes it again under a new id. */
export interface Remade extends RecordRef {
  service: string;
  path: string;
  number: number;
}

/** Has a call use the new id of each record that its path or body refers to by the old one. */
export function followingNewIds(call: ApiCall, everyRemade: Remade[]): Source {
  const remade = everyRemade.filter(({ service }) => service === call.service);
  const references: Record<string, Reference> = {};
  function newIdOf({ number }: Remade): string {
    references[`steps.${number}.id`] = { step: String(number), number, field: "id" };
    return `{{steps.${number}.id}}`;
  }
  function follow(value: unknown, field: string): unknown {
    if (Array.isArray(value)) return value.map((item) => follow(item, field));
    const record = remade.find((each) => refersTo(each, field, value));
    return record ? newIdOf(record) : value;
  }
  const owner = remade.find(({ path }) => isUnder(call.path, path));
  const path = owner
    ? owner.path.replace(/[^/]+$/, newIdOf(owner)) + call.path.slice(owner.path.length)
    : call.path;
  const template = escaped(call.body);
  const body = isPlainObject(template)
    ? mapValues(template, (value, field) => follow(value, String(field)))
    : template;
  return Object.keys(references).length > 0
    ? { call: { ...call, path, body }, cells: {}, references }
    : { call };
}
