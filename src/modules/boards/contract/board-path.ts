import { ApiError } from "../../../shared/errors.ts";

// A path into a board, such as `nodes[?id='sales'].config.y` or `nodes[0].position.x`.

type PathStep = string | number | { field: string; equals: string };

const STEP =
  /^(?:(?:^|\.)([^.[\]\s'"]+)|\[\s*(-?\d{1,6})\s*\]|\[\s*(['"])((?:\\.|[^\\])*?)\3\s*\]|\[\s*\?\(?\s*(?:@\.)?(\w+)\s*==?\s*(['"])(.*?)\6\s*\)?\s*\])/su;

/** Within quotes, a backslash makes a quote or a backslash plain text. */
const escaped = (key: string): string => key.replace(/['\\]/g, "\\$&");
const unescaped = (key: string | undefined): string | undefined => key?.replace(/\\(['"\\])/g, "$1");

/** An empty path, or `$`, is the whole board. */
export function parsePath(path: string): PathStep[] {
  const steps: PathStep[] = [];
  for (let rest = path.trim().replace(/^\$(?=$|[.[])/, ""); rest !== ""; ) {
    const [match, name, index, , quoted, field, , equals] = STEP.exec(rest) ?? [];
    if (!match || (name && steps.length > 0 && !match.startsWith("."))) {
      throw new ApiError(
        "invalid_request",
        `The path cannot be read from "${rest}". Write one like nodes[?id='sales'].title or nodes[0].position.x.`,
      );
    }
    steps.push(name ?? unescaped(quoted) ?? (field ? { field, equals: String(equals) } : Number(index)));
    rest = rest.slice(match.length);
  }
  return steps;
}

export const pathOf = (keys: readonly PropertyKey[]): string =>
  keys
    .map((key, at) =>
      typeof key === "number"
        ? `[${key}]`
        : /^\w+$/.test(String(key))
          ? `${at > 0 ? "." : ""}${String(key)}`
          : `['${escaped(String(key))}']`,
    )
    .join("");

export type Key = string | number;

function keyIn(container: unknown, step: PathStep, where: string): Key {
  const refuse = (why: string): never => {
    throw new ApiError("invalid_request", `${where || "The board"} ${why}.`);
  };
  if (typeof step === "string")
    return typeof container === "object" && container !== null && !Array.isArray(container)
      ? step
      : refuse(`has no field "${step}"`);
  if (!Array.isArray(container)) return refuse("is not a list");
  if (typeof step === "number") {
    const index = step < 0 ? container.length + step : step;
    return index in container ? index : refuse(`has ${container.length} items, so there is no [${step}]`);
  }
  const values = container.map((item) => String(item?.[step.field]));
  const index = values.indexOf(step.equals);
  return index === -1
    ? refuse(
        `has nothing whose ${step.field} is "${step.equals}". It has: ${values.slice(0, 50).join(", ") || "nothing"}`,
      )
    : index;
}

/** Follows a path through plain data. Fields at its end may be missing, and then `value` is `undefined`. */
export function follow(root: unknown, steps: PathStep[]): { keys: Key[]; value: unknown } {
  const keys: Key[] = [];
  let value = root;
  for (const step of steps) {
    const key: Key = value == null && typeof step === "string" ? step : keyIn(value, step, pathOf(keys));
    keys.push(key);
    value = value != null && Object.hasOwn(value, key) ? (value as Record<Key, unknown>)[key] : undefined;
  }
  return { keys, value };
}
