import { z } from "zod";
import { CliError } from "../../../../cli/failure.ts";
import { readTextFile } from "../../../../cli/files/text.ts";
import { isWholeId } from "../../../../cli/ids.ts";
import { ReadOptions } from "../../../../shared/read-options.ts";
import { NewPlan, PlanStep } from "../../contract/plans.ts";
import { parsePlanText } from "./yaml.ts";

const Text = z.string().trim().min(1);

/** YAML makes a number of `sheet: 2` and a list of `text_columns: [a, b]`, where an import takes text. */
const asText = (schema: z.ZodOptional<z.ZodString>) =>
  z.preprocess(
    (value) => (typeof value === "number" || Array.isArray(value) ? String(value) : value),
    schema,
  );

const { sheet, text_columns, date_columns } = ReadOptions.shape;

/** The sources of a step's rows, by the key that tells them apart. */
const SOURCES = {
  file: z.strictObject({
    file: Text,
    ...ReadOptions.shape,
    sheet: asText(sheet),
    text_columns: asText(text_columns),
    date_columns: asText(date_columns),
  }),
  sql: z.strictObject({ sql: Text, service: Text.optional() }),
  read: z.strictObject({
    read: Text,
    service: Text.optional(),
    params: PlanStep.shape.params,
    body: PlanStep.shape.body,
  }),
  result_id: z.strictObject({ result_id: Text }),
};
export type RowSource = z.infer<(typeof SOURCES)[keyof typeof SOURCES]>;

const keyFor = (text: string): keyof typeof SOURCES =>
  isWholeId(text)
    ? "result_id"
    : /^\s*(select|with|values)\s(?!.*\.(csv|tsv|xlsx|jsonl?)$)/is.test(text)
      ? "sql"
      : "file";

const ForEach = z.unknown().transform((given, context): RowSource => {
  const source = typeof given === "string" ? { [keyFor(given)]: given } : given;
  const [, schema] = Object.entries(SOURCES).find(([key]) => key in Object(source)) ?? [];
  const parsed = schema?.safeParse(source);
  if (parsed?.success) return parsed.data;
  const unknown = {
    path: [],
    message: "Expected a file's path, a query, or a map with file, sql, read or result_id",
  };
  for (const { path, message } of parsed?.error.issues ?? [unknown])
    context.addIssue({ code: "custom", path, message });
  return z.NEVER;
});

// An empty `for_each:` is refused, since the step would be sent once with its placeholders as they are.
const Step = PlanStep.extend({ for_each: ForEach.optional() });

const PlanFile = z.strictObject({ title: NewPlan.shape.title, steps: z.array(Step).min(1) });
export type PlanFile = z.infer<typeof PlanFile>;

/** Steps are counted from 1, as the server's messages count them. */
function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const [first, at, ...rest] = path;
  const place =
    first === "steps" && typeof at === "number" ? [`step ${at + 1}`, rest.join(".")] : [path.join(".")];
  return [place.filter(Boolean).join(", "), message].filter(Boolean).join(": ");
}

const ISSUES_SHOWN = 5;

export async function readPlanFile(path: string): Promise<PlanFile> {
  const content = await parsePlanText(await readTextFile(path)).catch((error: Error) => {
    throw new CliError("usage", `${path}: ${error.message}`);
  });
  const parsed = PlanFile.safeParse(content, {
    error: ({ input }) => (input === undefined ? "It is missing" : undefined),
  });
  if (parsed.success) return parsed.data;
  throw new CliError(
    "usage",
    `${path} is not a plan. ${parsed.error.issues.slice(0, ISSUES_SHOWN).map(describeIssue).join("; ")}.`,
    "A plan has a title and steps. A step has service, method and path, and may have id, params, body and for_each.",
  );
}
