// Environment markers (PEP 508), such as `python_version < "3.11" and extra == "cli"`, as the sandbox would see them.

import { satisfies, valid, validRange } from "@renovatebot/pep440";
import { PYTHON_VERSION } from "../contract/python.ts";
import { normalizeName } from "../contract/wheel.ts";

const ENVIRONMENT = new Map(
  Object.entries({
    implementation_name: "cpython",
    implementation_version: PYTHON_VERSION,
    os_name: "posix",
    platform_machine: "wasm32",
    platform_python_implementation: "CPython",
    platform_release: "",
    platform_system: "Emscripten",
    platform_version: "",
    python_full_version: PYTHON_VERSION,
    python_implementation: "CPython",
    python_version: PYTHON_VERSION.replace(/\.\d+$/, ""),
    sys_platform: "emscripten",
  }),
);

const TOKEN = /"[^"]*"|'[^']*'|[<>=!~]=?=?|not\s+in\b|[\w.]+|\S/g;

const AS_TEXT = new Map<string, (left: string, right: string) => boolean>([
  ["in", (left, right) => right.includes(left)],
  ["not in", (left, right) => !right.includes(left)],
  ["==", (left, right) => left === right],
  ["===", (left, right) => left === right],
  ["!=", (left, right) => left !== right],
  ["<", (left, right) => left < right],
  ["<=", (left, right) => left <= right],
  [">", (left, right) => left > right],
  [">=", (left, right) => left >= right],
]);

/** Throws a `SyntaxError` if the marker cannot be read. */
export function markerHolds(marker: string, extra: string): boolean {
  const tokens = [...(marker.match(TOKEN) ?? [])];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function value(token = ""): string {
    if (/^["']./s.test(token)) return token.slice(1, -1);
    const known = token === "extra" ? extra : ENVIRONMENT.get(token.replace(".", "_"));
    if (known === undefined) throw new SyntaxError(marker);
    return known;
  }

  function comparison(): boolean {
    if (take("(")) {
      const inner = anyOf();
      if (!take(")")) throw new SyntaxError(marker);
      return inner;
    }
    const [first, operator = "", second] = tokens.splice(0, 3);
    const tidy = first === "extra" || second === "extra" ? normalizeName : String;
    const [left, right] = [tidy(value(first)), tidy(value(second))];
    if (valid(left) && validRange(operator + right))
      return satisfies(left, operator + right, { prereleases: true });
    const compare = AS_TEXT.get(operator.replace(/\s+/, " "));
    if (!compare) throw new SyntaxError(marker);
    return compare(left, right);
  }

  function allOf(): boolean {
    const parts = [comparison()];
    while (take("and")) parts.push(comparison());
    return parts.every(Boolean);
  }

  function anyOf(): boolean {
    const parts = [allOf()];
    while (take("or")) parts.push(allOf());
    return parts.some(Boolean);
  }

  const holds = anyOf();
  if (tokens.length > 0) throw new SyntaxError(marker);
  return holds;
}
