// Gitea drops a label that it does not know, and all but one of those that exclude each other, without a word.

import { uniqBy } from "es-toolkit";
import { Refusal } from "../../../predicting/prediction.ts";
import { valueIn } from "../../../predicting/targets.ts";
import type { Label } from "./records.ts";
import { allOf, findIn, type RepoWrite } from "./repo-write.ts";

const LABELS_NAMED = 30;

export const idsOf = (labels: Label[] | null): number[] =>
  (labels ?? []).map(({ id }) => id).sort((a, b) => a - b);

export const labelsInWords = (known: Label[], ids: unknown): string | undefined =>
  Array.isArray(ids)
    ? ids.map((id) => known.find((each) => each.id === id)?.name ?? id).join(", ")
    : undefined;

/** An issue has one label of each scope, such as `priority` in `priority/high`. */
export const scopeOf = ({ name, exclusive }: Label): string | undefined =>
  exclusive ? /^(.+)\/[^/]+$/s.exec(name)?.[1] : undefined;

export const rivalsIn = (labels: Label[]): Label[] =>
  labels.filter(
    (label) => scopeOf(label) && labels.some((other) => other !== label && scopeOf(other) === scopeOf(label)),
  );

/** The repository's own labels, and its organisation's. */
export async function availableLabels(call: RepoWrite): Promise<Label[]> {
  const ofOwner = `/api/v1/orgs/${call.repo.split("/")[0]}/labels`;
  return [
    ...(await allOf("labels", (page) => findIn<Label[]>(call, `labels?${page}`))),
    ...(await allOf(
      "labels",
      async (page) => valueIn(await call.write.read(`${ofOwner}?${page}`)) as Label[],
    )),
  ];
}

/** A label that an earlier write of the plan makes has no id yet. */
export const isPlanned = ({ id }: Label): boolean => id < 0;

/** With the labels that a plan's earlier writes make, and the names that they give. */
export function plannedLabels({ earlier }: RepoWrite, available: Label[]): Label[] {
  const labels = available.map((label) => ({ ...label }));
  for (const [index, { method, rest, body }] of earlier.entries()) {
    const given = Object(body);
    if (method === "POST" && rest === "labels" && given.name) labels.push({ ...given, id: -1 - index });
    const edited = method === "PATCH" && labels.find(({ id }) => rest === `labels/${id}`);
    if (edited)
      Object.assign(edited, {
        name: given.name ?? edited.name,
        exclusive: given.exclusive ?? edited.exclusive,
      });
  }
  return labels;
}

export function labelCalled(available: Label[], wanted: number | string): Label {
  const matches = available.filter(({ id, name }) => wanted === id || wanted === name);
  // The plan may delete a label and make another of its name.
  const [label, ...others] = matches.some(isPlanned) ? matches.filter(isPlanned).slice(-1) : matches;
  if (!label) {
    const choices = available.slice(0, LABELS_NAMED).map(({ id, name }) => `${name} (${id})`);
    throw new Refusal(
      `There is no label ${JSON.stringify(wanted)}. There are: ${choices.join(", ") || "none"}.`,
    );
  }
  if (others.length > 0)
    throw new Refusal(
      `Labels ${idsOf([label, ...others]).join(" and ")} are both called "${wanted}". Give an id.`,
    );
  return label;
}

export function labelsCalled(available: Label[], wanted: (number | string)[]): Label[] {
  const labels = uniqBy(
    wanted.map((each) => labelCalled(available, each)),
    ({ id }) => id,
  );
  const rivals = rivalsIn(labels).map(({ name }) => name);
  if (rivals.length > 0)
    throw new Refusal(`The labels ${rivals.join(" and ")} exclude each other. Give one.`);
  return labels;
}

export const chosenLabels = async (
  call: RepoWrite,
  ids: number[] | undefined,
): Promise<Label[] | undefined> =>
  ids && labelsCalled(ids.length > 0 ? await availableLabels(call) : [], ids);

export const whyLabelsStay = (before: Label[]): string | undefined =>
  rivalsIn(before).length > 0
    ? "It has labels that exclude each other, which Gitea would not put back together."
    : undefined;
