// Works out which writes of a plan rest on earlier ones. A dry run of those cannot see the state that they will meet.

import { isPlainObject, uniq } from "es-toolkit";
import type { FieldChange, WriteAction } from "../../../../shared/approvals.ts";
import { isUnder } from "../../contract/url-scope.ts";
import { withoutEndSlash } from "../address.ts";
import { valueAt } from "../predicting/diff.ts";
import { segmentsOf } from "../predicting/names.ts";
import type { Prediction } from "../predicting/prediction.ts";
import type { ResolvedCall } from "../resolve.ts";

const NAMING_FIELDS = ["name", "slug", "title", "hostname", "username", "key", "id"];

/** What one write does to the state that later ones meet. */
export interface Footprint {
  number: number;
  service: string;
  action: WriteAction;
  resource: string;
  /** `resource` is a collection that it posts to, and not one thing. */
  isPosted: boolean;
  /** The names that it makes or takes away. */
  names: string[];
  /** Every value in its request that could name something. */
  mentions: Set<string>;
  changes: FieldChange[];
  /** For a deletion: the last word of its kind, and its id. */
  deletes?: RecordRef;
}

export interface RecordRef {
  noun: string;
  id: string;
}

export const refOf = (kind: string, path: string): RecordRef => ({
  noun: kind.split(" ").at(-1) ?? "",
  id: segmentsOf(path).at(-1) ?? "",
});

/** Whether a field, such as `milestone` or `tags`, holds the record's id. */
export const refersTo = ({ noun, id }: RecordRef, field: string, value: unknown): boolean =>
  field.toLowerCase().includes(noun) && [value].flat().some((each) => String(each) === id);

const leavesOf = (value: unknown): unknown[] =>
  isPlainObject(value) || Array.isArray(value) ? Object.values(value).flatMap(leavesOf) : [value];

const innerKeysOf = (body: unknown): string[] =>
  Object.values(Object(body)).flatMap((value) => (isPlainObject(value) ? Object.keys(value) : []));

function namesOf({ names, before, after }: Prediction): string[] {
  const changed = NAMING_FIELDS.flatMap((field) => {
    const sides = [valueAt(before, field), valueAt(after, field)];
    return sides[0] === sides[1] ? [] : sides;
  });
  // A number is a name only if the request chose it.
  const isName = (value: unknown): boolean =>
    (typeof value === "string" && value !== "") || (typeof value === "number" && before === undefined);
  return names ?? changed.filter(isName).map(String);
}

export function footprintOf(
  number: number,
  { service, request: { method, url }, body }: ResolvedCall,
  prediction: Prediction,
  changes: FieldChange[],
): Footprint {
  const values = [
    ...segmentsOf(url.pathname),
    ...url.searchParams.values(),
    ...leavesOf(body),
    ...innerKeysOf(body),
  ];
  return {
    number,
    service: service.name,
    action: prediction.action,
    resource: withoutEndSlash(prediction.resource ?? url.pathname),
    isPosted: method === "POST" && !prediction.resource,
    names: namesOf(prediction),
    mentions: new Set(values.map(String)),
    changes,
    deletes: prediction.action === "delete" ? refOf(prediction.kind, url.pathname) : undefined,
  };
}

export interface Dependencies {
  /** Earlier writes to the same thing, or to a part of it. */
  sharing: Footprint[];
  /** Earlier writes that make or remove something that it names, or that it is in. */
  named: Footprint[];
  /** For a deletion: earlier writes that start or stop using the thing. */
  users: Footprint[];
}

/** `hasFailed` says that its dry run failed, which more kinds of earlier write can explain. */
export function dependenciesOf(write: Footprint, earlier: Footprint[], hasFailed: boolean): Dependencies {
  const others = earlier.filter(({ service }) => service === write.service);
  const sharing = write.isPosted ? [] : others.filter(({ resource }) => isUnder(resource, write.resource));
  // Many things may share a name, as each device's first interface does, so its own name says nothing.
  const isNamedBy = ({ names, action }: Footprint): boolean =>
    names.some(
      (name) =>
        write.mentions.has(name) && (!write.names.includes(name) || (hasFailed && action !== "create")),
    );
  const contains = ({ resource, isPosted, action }: Footprint): boolean =>
    !isPosted && isUnder(write.resource, resource) && (hasFailed || action !== "update");
  const named = others.filter((other) => !sharing.includes(other) && (isNamedBy(other) || contains(other)));
  const { deletes } = write;
  const uses = ({ changes }: Footprint): boolean =>
    deletes !== undefined &&
    changes.some(({ field, before, after }) => refersTo(deletes, field, [before, after].flat()));
  return { sharing, named, users: others.filter(uses) };
}

/** Why a write cannot work after those before it, though its own dry run passed. */
export function clashOf(write: Footprint, { sharing, named }: Dependencies): string | undefined {
  const last = sharing.findLast(({ resource, isPosted }) => resource === write.resource && !isPosted);
  if (!last || named.some(({ number }) => number > last.number)) return undefined;
  if (last.action === "create" && write.action === "create") return `Write ${last.number} makes it already.`;
  return last.action === "delete" && write.action === "delete"
    ? `Write ${last.number} deletes it already.`
    : undefined;
}

/** Only the last write to each thing is listed, since that one needs those before it. */
export const numbersNeeded = ({ sharing, named, users }: Dependencies): number[] => {
  const lastOfEach = new Map(
    sharing.map(({ resource, isPosted, number }) => [isPosted ? number : resource, number]),
  );
  return uniq([...lastOfEach.values(), ...[...named, ...users].map(({ number }) => number)]);
};

/** The fields that hold something which an earlier write deletes or renames. */
export const fieldsAffectedBy = (earlier: Footprint[], { service, changes }: Footprint): string[] =>
  changes.flatMap(({ field, before }) => {
    const affects = (other: Footprint): boolean =>
      other.service === service &&
      ((other.deletes && refersTo(other.deletes, field, before)) ||
        (other.action !== "create" &&
          Array.isArray(before) &&
          before.some((value) => other.names.includes(value))));
    return before !== undefined && earlier.some(affects) ? field : [];
  });
