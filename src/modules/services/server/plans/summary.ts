// Says in a few lines what a plan does.

import { countBy, groupBy, isEqual, sortBy, sumBy, uniq } from "es-toolkit";
import pluralize from "pluralize";
import type { FieldChange, WriteGroup } from "../../../../shared/approvals.ts";
import { clip, plural } from "../../../../shared/text.ts";
import { titleOf } from "../predicting/names.ts";
import { type CheckedWrite, FAILS_FOR_NOW } from "./review.ts";

/** Past this, writes are grouped without regard to their fields. */
const MAX_GROUPS = 12;
const FIELDS_NAMED = 5;
const NOTES_NAMED = 8;
const VALUE_CHARS = 60;

function inWords(value: unknown): string {
  if (value === undefined || value === null || value === "") return "none";
  return clip(typeof value === "string" ? value : (titleOf(value) ?? JSON.stringify(value)), VALUE_CHARS);
}

function sideOf(changes: FieldChange[], side: "before" | "after"): string {
  const [first] = changes;
  if (side === "after" && first?.known_after) return `(known after step ${first.known_after})`;
  const isUniform = changes.every((change) => isEqual(change[side] ?? null, first?.[side] ?? null));
  return isUniform ? inWords(first?.in_words?.[side] ?? first?.[side]) : "(various)";
}

function changesInWords(writes: CheckedWrite[]): string {
  const byField = Map.groupBy(
    writes.flatMap(({ review }) => review.diff),
    ({ field }) => field,
  );
  const said = [...byField].slice(0, FIELDS_NAMED).map(([field, changes]) => {
    const some = changes.length < writes.length ? ` in ${changes.length}` : "";
    if (changes.some(({ patch }) => patch)) return `${field} edited${some}`;
    const isUnread =
      writes.every(({ review }) => review.deferred) && changes.every(({ before }) => before === undefined);
    return `${field} ${isUnread ? "" : `${sideOf(changes, "before")} `}→ ${sideOf(changes, "after")}${some}`;
  });
  const more = byField.size > FIELDS_NAMED ? [`${plural(byField.size - FIELDS_NAMED, "more field")}`] : [];
  return [...said, ...more].join(", ") || "no change";
}

function groupOf(writes: CheckedWrite[]): WriteGroup {
  const [{ kind, review }] = writes as [CheckedWrite];
  const { service, action, can_undo, target } = review;
  const count = writes.length;
  const things = writes.filter(({ repeats }) => repeats === writes[0]?.repeats).length;
  const many = `${things.toLocaleString("en")} ${pluralize(kind, things)}`;
  const subject = count === 1 ? target : things === count ? many : `${plural(count, "write")} to ${many}`;
  const text = {
    create: () => `Create ${subject}`,
    delete: () => `Delete ${subject}`,
    update: () => `${subject}: ${changesInWords(writes)}`,
    other: () => `Send ${subject}${count > 1 ? `, such as ${target.slice(kind.length + 1)}` : ""}`,
  }[action]();
  return {
    text,
    service,
    action,
    count,
    can_undo,
    deferred: sumBy(writes, (each) => Number(each.review.deferred)),
  };
}

export function groupsOf(writes: CheckedWrite[]): WriteGroup[] {
  const keyOf = ({ kind, review: { service, action, can_undo } }: CheckedWrite): string =>
    JSON.stringify([service, action, kind, can_undo]);
  const fieldsOf = ({ review: { action, diff } }: CheckedWrite): string =>
    action === "update" ? JSON.stringify(diff.map(({ field }) => field).sort()) : "";
  const fine = Object.values(groupBy(writes, (write) => keyOf(write) + fieldsOf(write) + write.repeats));
  const groups = (fine.length > MAX_GROUPS ? Object.values(groupBy(writes, keyOf)) : fine).map(groupOf);
  return sortBy(groups, [
    ({ action, can_undo }) => -(Number(action === "delete") + 2 * Number(can_undo === false)),
  ]);
}

/** The notes of the writes, each once, with failed dry runs and then the commonest first. */
export function notesOf(writes: CheckedWrite[]): string[] {
  const notesOn = ({ review }: CheckedWrite): string[] =>
    uniq([...review.unchecked, (review.can_undo !== null && review.undo_note) || []].flat());
  const counted = sortBy(Object.entries(countBy(writes.flatMap(notesOn), (note) => note)), [
    ([note]) => Number(!note.startsWith(FAILS_FOR_NOW)),
    ([, count]) => -count,
  ]);
  const named = counted.slice(0, NOTES_NAMED).map(([note, count]) => {
    const first = writes.find((write) => notesOn(write).includes(note));
    return `${count === 1 ? `Write ${first?.number}` : plural(count, "write")}: ${note}`;
  });
  const rest = counted.length - named.length;
  return rest > 0 ? [...named, `The writes have ${plural(rest, "more note")}.`] : named;
}
