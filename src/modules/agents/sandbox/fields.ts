import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { unpasted, yamlProblem } from "../../../shared/pasted-yaml.ts";
import type { PackageProblem } from "../contract/packages.ts";

/** Thrown when a package is invalid. */
export class Refusal extends Error {
  readonly problems: PackageProblem[];

  constructor(problems: PackageProblem[]) {
    super("The package was refused");
    this.problems = problems;
  }
}

export interface Fields<T> {
  value: T;
  /** A problem with the field at `path`, placed at its line. */
  problemAt(path: PropertyKey[], message: string): PackageProblem;
}

/** Where the deepest part of `path` that exists begins. */
function offsetOf(node: unknown, [key, ...rest]: PropertyKey[]): number | undefined {
  const start = (of: unknown): number | undefined => (isNode(of) ? of.range?.[0] : undefined);
  if (isSeq(node) && typeof key === "number") return start(node.items[key]);
  if (!isMap(node)) return undefined;
  const pair = node.items.find((item) => isScalar(item.key) && item.key.value === key);
  return pair && (offsetOf(pair.value, rest) ?? start(pair.key));
}

/** Reads YAML against a schema, or throws a `Refusal` with each fault's line and field. */
export function readFields<Schema extends z.ZodObject>(
  file: string,
  yaml: string,
  schema: Schema,
): Fields<z.infer<Schema>> {
  const lineCounter = new LineCounter();
  const text = unpasted(yaml.replaceAll("\u00a0", " "));
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    logLevel: "silent",
  });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line || 1;
  const invalid = (message: string, offset?: number): Refusal =>
    new Refusal([{ file, line: lineAt(offset), message: yamlProblem(text, message) }]);
  const problemAt = (path: PropertyKey[], message: string): PackageProblem => ({
    file,
    line: lineAt(offsetOf(document.contents, path)),
    field: z.core.toDotPath(path) || undefined,
    message,
  });

  const [error] = document.errors;
  if (error) throw invalid(error.message, error.pos[0]);
  let given: unknown;
  try {
    given = document.toJS() ?? {};
  } catch (failure) {
    throw invalid((failure as Error).message);
  }

  const parsed = schema.safeParse(given, {
    error: ({ input }) => (input === undefined ? "This field is required" : undefined),
  });
  if (parsed.success) return { value: parsed.data, problemAt };
  const unknownField = `There is no such field. The fields are: ${Object.keys(schema.shape).join(", ")}`;
  throw new Refusal(
    parsed.error.issues.flatMap((issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => problemAt([key], unknownField))
        : problemAt(issue.path, issue.message),
    ),
  );
}
