import { isPlainObject, omitBy } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../../shared/common.ts";
import { isBlank } from "../../../predicting/diff.ts";
import { Refusal } from "../../../predicting/prediction.ts";
import type { RepoCall, RepoWrite } from "./repo-write.ts";

/** The write has a field that this Gitea takes, and whose effect is not known here. */
export class Unforeseen extends Error {}

export const Moment = z.iso.datetime({ offset: true, error: "give a time such as 2030-01-31T00:00:00Z" });
export const State = z.enum(["open", "closed"]);
export const Title = z.string().regex(/\S/, "must not be empty").max(255);

/** Gitea reads `null` as a field that was left out. */
const withoutNulls = (body: unknown): unknown =>
  isPlainObject(body) ? omitBy(body, (value) => value === null) : (body ?? {});

/** For an earlier write of a plan, whose own dry run says what is wrong with it. */
export const bodyIfValid = <S extends z.ZodType>({ body }: RepoCall, schema: S): z.infer<S> | undefined =>
  schema.safeParse(withoutNulls(body)).data;

/** `instead` says how to set a field that Gitea ignores in this request. */
export function bodyOf<S extends z.ZodObject>(
  { body, pending, write }: RepoWrite,
  schema: S,
  instead: Record<string, string> = {},
): z.infer<S> {
  const given = [...Object.keys(isPlainObject(body) ? body : {}), ...pending];
  const others = given.filter((field) => !Object.hasOwn(schema.shape, field.split(".")[0] ?? ""));
  const ignored = others.filter((field) => !write.checked?.operation?.writableFields?.includes(field));
  if (ignored.length > 0) {
    const advice = ignored.flatMap((field) => (Object.hasOwn(instead, field) ? instead[field] : []));
    const takes = `It takes ${Object.keys(schema.shape).join(", ")}.`;
    throw new Refusal(`Gitea would ignore ${ignored.join(", ")} here. ${advice.join(" ") || takes}`);
  }
  if (others.length > 0) throw new Unforeseen();
  const { data, error } = schema.safeParse(withoutNulls(body));
  if (!error) return data;
  throw new Refusal(
    error.issues.map(({ path, message }) => `${["body", ...path].join(".")}: ${message}.`).join(" "),
  );
}

/** Refuses a `null` that is meant to clear a field. `clearers` has what does clear each. */
export function requireNoNulls(
  { body }: RepoCall,
  present: JsonObject,
  clearers: Record<string, string>,
): void {
  for (const [field, clearer] of Object.entries(clearers))
    if (Object(body)[field] === null && !isBlank(present[field]))
      throw new Refusal(`Gitea ignores "${field}": null. To clear it, send ${clearer}.`);
}
