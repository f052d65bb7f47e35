// What one write of a plan is made from, and the call that it gives at the review and at the time of sending.

import { isPlainObject } from "es-toolkit";
import type { FieldChange } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import type { ApiCall } from "../api-call.ts";
import { joinField, WHOLE } from "../predicting/diff.ts";
import { Refusal } from "../predicting/prediction.ts";
import { fill, fillCall, type Lookup, namesIn } from "./template.ts";

/** A field of an earlier write's reply. */
export interface Reference {
  step: string;
  number: number;
  field: string;
}

export interface Source {
  call: ApiCall;
  /** Absent if the call is final, and is not a template. */
  cells?: JsonObject;
  /** By the name in braces. */
  references?: Record<string, Reference>;
  /** The fields of its own reply that later writes use. */
  keeps?: string[];
  /** The change that it takes back. */
  undoes?: string;
}

const own = <T>(record: Record<string, T> | undefined, name: string): T | undefined =>
  record && Object.hasOwn(record, name) ? record[name] : undefined;

const lookupIn =
  ({ cells, references }: Source, later: (reference: Reference, name: string) => unknown): Lookup =>
  (name) => {
    const reference = own(references, name);
    return reference ? later(reference, name) : own(cells, name);
  };

/** `replies` has the kept fields of each write that was sent, by its number. */
export function callToSend(source: Source, replies: Map<number, JsonObject>): ApiCall {
  if (!source.cells) return source.call;
  const fromReply = ({ step, number, field }: Reference): unknown => {
    const value = own(replies.get(number), field);
    if (value === undefined) throw new Refusal(`The reply to step ${step} has no field "${field}".`);
    return value;
  };
  return fillCall(source.call, lookupIn(source, fromReply));
}

/** Numbers that pass for an id or a name in any path, and stand in for values that are not known yet. */
const FIRST_STAND_IN = 1_900_000_001;
const STAND_INS_PER_WRITE = 100_000;

export interface Preview {
  /** With stand-ins in its path and query, and without the body's fields that are not known yet. */
  call: ApiCall;
  /** The body, with a placeholder for each value that is not known yet. */
  body: unknown;
  /** The fields that were left out. */
  pending: FieldChange[];
  hasKnownTarget: boolean;
  /** Turns the stand-ins in a text back into placeholders. */
  restore(text: string): string;
}

export function previewOf(source: Source): Preview {
  const { call, cells, references = {} } = source;
  if (!cells) return { call, body: call.body, pending: [], hasKnownTarget: true, restore: (text) => text };
  const names = Object.keys(references);
  const standIn = (name: string): number =>
    FIRST_STAND_IN + (references[name]?.number ?? 0) * STAND_INS_PER_WRITE + names.indexOf(name);
  const withPlaceholders = lookupIn(source, (_, name) => `{{${name}}}`);
  const stepUsedBy = (template: unknown): string | undefined =>
    namesIn(template).flatMap((name) => own(references, name)?.step ?? [])[0];

  const pending: FieldChange[] = [];
  function known(template: unknown, field: string): unknown {
    const step = stepUsedBy(template);
    if (!step) return fill(template, withPlaceholders);
    if (!isPlainObject(template) || stepUsedBy(Object.keys(template))) {
      pending.push({ field: field || WHOLE, after: fill(template, withPlaceholders), known_after: step });
      return undefined;
    }
    const fields = Object.entries(template).map(([key, value]) => {
      const name = Object.keys(Object(fill({ [key]: 0 }, withPlaceholders)))[0] ?? key;
      return [name, known(value, joinField(field, name))];
    });
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }
  const target = fillCall(
    { ...call, body: undefined },
    lookupIn(source, (_, name) => standIn(name)),
  );
  return {
    call: { ...target, body: known(call.body, "") },
    body: fill(call.body, withPlaceholders),
    pending,
    hasKnownTarget: !stepUsedBy([call.path, call.params]),
    restore: (text) =>
      names.reduce((rest, name) => rest.replaceAll(String(standIn(name)), () => `{{${name}}}`), text),
  };
}
