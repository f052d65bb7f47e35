import { type Schema, Validator } from "@cfworker/json-schema";
import { z } from "zod";
import { withinDepth } from "../../../../core/platform/json.ts";
import { type JsonObject, Label } from "../../../../shared/common.ts";
import { pathOf } from "../../contract/board-path.ts";
import { type Problem, Size } from "../../contract/boards.ts";
import type { WidgetProblem } from "../../contract/custom-widgets.ts";
import { tableOf } from "../../contract/widget-frame.ts";
import { WidgetExample } from "../../contract/widgets.ts";

const PROBLEMS_SHOWN = 20;

const Count = z.number().int().min(0).optional();

/** JSON Schema without patterns, references or alternatives, so that a stranger's schema is cheap to apply. */
const ConfigSchema = z.strictObject({
  $schema: z.string().optional(),
  type: z.enum(["object", "array", "string", "number", "integer", "boolean"]),
  title: z.string().optional(),
  description: z.string().optional(),
  default: z.unknown().optional(),
  column: z.enum(["label", "measure"]).optional(),
  enum: z
    .array(z.union([z.string(), z.number()]))
    .min(1)
    .max(100)
    .optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  minLength: Count,
  maxLength: Count,
  minItems: Count,
  maxItems: Count,
  required: z.array(z.string()).max(100).optional(),
  additionalProperties: z.boolean().optional(),
  get items() {
    return ConfigSchema.optional();
  },
  get properties() {
    return z.record(z.string().regex(/^\w+$/), ConfigSchema).optional();
  },
});

const Manifest = z.strictObject({
  name: Label.max(80),
  description: Label,
  schema: ConfigSchema.refine(({ type }) => type === "object", 'Expected "type": "object"'),
  example: WidgetExample,
  size: Size,
});
export type Manifest = z.infer<typeof Manifest>;

export function schemaProblems(schema: JsonObject, config: JsonObject): Problem[] {
  const { errors } = new Validator(schema as Schema, "2020-12").validate(config);
  // Drop the errors that only say that a child is invalid. The child has its own error.
  const specific = errors.filter(({ keyword }) => !["properties", "items", "false"].includes(keyword));
  return specific.slice(0, PROBLEMS_SHOWN).map(({ instanceLocation, error }) => ({
    path: pathOf(
      instanceLocation
        .split("/")
        .slice(1)
        .map((key) => (/^\d+$/.test(key) ? Number(key) : key)),
    ),
    message: error,
  }));
}

function exampleProblems({ schema, example: { config, data } }: Manifest): Problem[] {
  const { columns } = tableOf(data?.rows ?? []);
  const missing = Object.entries(schema.properties ?? {})
    .filter(([, { column }]) => column)
    .flatMap(([path]) =>
      [config[path] ?? []]
        .flat()
        .filter((name) => !columns.includes(String(name)))
        .map((name) => ({ path, message: `The example's rows have no column "${name}".` })),
    );
  return [...schemaProblems(schema, config), ...missing];
}

/** The line of the last key on a path, found by looking for each key after the one before. */
function lineOf(text: string, path: PropertyKey[]): number {
  const at = path.reduce<number>((from, key) => Math.max(from, text.indexOf(`"${String(key)}"`, from)), 0);
  return text.slice(0, at).split("\n").length;
}

export function readManifest(text: string): { manifest?: Manifest; problems: WidgetProblem[] } {
  const file = "manifest.json";
  const problemAt = (path: PropertyKey[], message: string): WidgetProblem => ({
    file,
    line: lineOf(text, path),
    message: path.length > 0 ? `${pathOf(path)}: ${message}` : message,
  });
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    return { problems: [{ file, line: Number(/\(line (\d+)/.exec(message)?.[1]) || undefined, message }] };
  }
  if (!withinDepth(value)) return { problems: [problemAt([], "It is nested too deeply.")] };
  const { data: manifest, error } = Manifest.safeParse(value);
  const problems = manifest
    ? exampleProblems(manifest).map(({ path, message }) =>
        problemAt(["example", "config", ...(path.match(/\w+/g) ?? [])], message),
      )
    : error.issues.map(({ path, message }) => problemAt(path, message));
  return problems.length > 0 ? { problems: problems.slice(0, PROBLEMS_SHOWN) } : { manifest, problems };
}
