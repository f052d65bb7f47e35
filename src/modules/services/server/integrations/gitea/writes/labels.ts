// A repository's own labels.

import { pick } from "es-toolkit";
import { z } from "zod";
import { bodyOf, requireNoNulls, Title } from "./body.ts";
import type { Label } from "./records.ts";
import { findIn, type Predictor, pathIn, type RepoWrite, requestWith, requireIn } from "./repo-write.ts";
import { creating, deleting, setting, valuesToRestore } from "./states.ts";

/** Gitea gives a colour back as six small digits. */
const Colour = z
  .string()
  .trim()
  .regex(/^#?([\da-f]{3}){1,2}$/i, "give a colour such as #ee0701")
  .transform((colour) =>
    colour
      .replace("#", "")
      .toLowerCase()
      .replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3"),
  );

const Fields = z
  .object({
    name: Title,
    color: Colour,
    description: z.string(),
    exclusive: z.boolean(),
    is_archived: z.boolean(),
  })
  .partial();

const stateOf = (label: Label) => pick(label, ["name", "color", "description", "exclusive", "is_archived"]);

const requireLabel = (call: RepoWrite, id: string): Promise<Label> =>
  requireIn<Label>(call, `labels/${id}`, `Label ${id} of ${call.repo}`);

export const createLabel: Predictor = async (call) => {
  const { name = "", color, description = "", exclusive = false, is_archived = false } = bodyOf(call, Fields);
  return {
    ...creating(call, "labels", stateOf, { name, color, description, exclusive, is_archived }),
    kind: "label",
    name,
  };
};

export const editLabel: Predictor = async (call, id) => {
  const given = bodyOf(call, Fields);
  const label = await requireLabel(call, id);
  requireNoNulls(call, stateOf(label), { description: '"description": ""' });
  const change = setting(call, call.rest, label, stateOf, given);
  return {
    ...change,
    kind: "label",
    name: label.name,
    // An edit that leaves this out takes the label out of the archive.
    request: requestWith(call, { is_archived: label.is_archived, ...given }),
    canUndo: true,
    invert: (observed) => ({
      method: "PATCH",
      path: pathIn(call, call.rest),
      body: valuesToRestore(change.before, observed),
    }),
  };
};

export const deleteLabel: Predictor = async (call, id) => {
  const label = await requireLabel(call, id);
  const query = new URLSearchParams({ labels: label.name, state: "all", limit: "1" });
  const isUnused = (await findIn<unknown[]>(call, `issues?${query}`))?.length === 0;
  return {
    ...deleting(call, call.rest, label, stateOf),
    kind: "label",
    name: label.name,
    unchecked: isUnused ? [] : ["It is taken off every issue and pull request that has it then."],
    canUndo: true,
    undoNote: "An undo makes it again under a new id, and puts it on no issue or pull request.",
    invert: () => ({ method: "POST", path: pathIn(call, "labels"), body: stateOf(label) }),
  };
};
