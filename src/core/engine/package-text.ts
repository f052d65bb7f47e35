import { z } from "zod";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import { type PackageFile, splitFrontMatter } from "../../shared/manifests.ts";
import { isReference, SKILL_FILE } from "../../shared/package-files.ts";
import type { Workspace } from "../platform/workspace.ts";
import { pageOfText } from "./text-pages.ts";

import { defineTool } from "./tool.ts";

// An installed skill's instructions and every reference stay in the tenant's object until a model asks for them.

/** Leaves room in the result for the list of references. */
const INSTRUCTIONS_BYTES = 12_000;

export const readReference = defineTool({
  name: "read_reference",
  description: "Read one of the references that your instructions or a skill list.",
  schema: z.object({ path: z.string(), offset: z.number().int().min(0).default(0) }),
  effect: "read",
  returnsOwnText: true,
  async run({ path, offset }, { packages }) {
    const [name = "", ...rest] = path.split("/");
    const files = new Map(Object.entries((await packages.find(name))?.files ?? {}));
    const text = files.get(rest.join("/"));
    if (text !== undefined) return { path, ...pageOfText(text, offset) };
    throw new ApiError(
      "not_found",
      `There is no reference "${path}". Give the whole path as it is listed. Scripts are not installed.`,
    );
  },
});

/** The start of an installed skill's instructions, and the references beside them. */
export async function readSkill({ packages }: Workspace, { name, path }: PackageFile): Promise<JsonObject> {
  const files = (await packages.find(name))?.files ?? {};
  const file = files[path] ?? "";
  const body = splitFrontMatter(file)?.body;
  if (!body) throw new ApiError("not_found", "This skill has just been removed. Go on without it.");
  const { text, next_offset } = pageOfText(file.trimEnd(), file.lastIndexOf(body), INSTRUCTIONS_BYTES);
  const folder = path.slice(0, -SKILL_FILE.length);
  const references = Object.keys(files).filter((other) => other.startsWith(folder) && isReference(other));
  return {
    instructions: text,
    rest: next_offset && `Read on with ${readReference.name}: path "${name}/${path}", offset ${next_offset}.`,
    references: references.map((reference) => `${name}/${reference}`),
  };
}
