import { Padded, quoted, refusal } from "./source.ts";

export interface Parsed {
  line: number;
  value: unknown;
}

/** Strings come first, so that nothing inside one is taken for the rest. */
const LOOSE = /"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN|-?\d[\d.eE+-]*|,(?=\s*[}\]])|\/\/.*/g;

/** Keeps the digits of a long id, and takes what Python and people write although JSON forbids it. */
function tighten(token: string): string {
  if (/^(-?\d{16,}|-?Infinity|NaN)$/.test(token)) return `"${token}"`;
  return /^[,/]/.test(token) ? "" : token;
}

/** Parsing with a reviver is slow, so it is used only where a number such as 17.10 may be. */
const PADDED = /\d\.\d*0\s*(?:[,}\]]|$)/;

function keepZeros(_key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return typeof value === "number" && /^\d+\.\d*0$/.test(source) ? new Padded(source) : value;
}

function parse(text: string, line: number): Parsed {
  const reviver = PADDED.test(text) ? keepZeros : undefined;
  try {
    if (!/\d{16}/.test(text)) return { line, value: JSON.parse(text, reviver) };
  } catch {
    // The loose reading below says what is wrong, if anything still is.
  }
  try {
    return { line, value: JSON.parse(text.replace(LOOSE, tighten), reviver) };
  } catch (error) {
    throw refusal(
      `The value at line ${line}, ${quoted(text)}, is not valid JSON: ${(error as Error).message}`,
    );
  }
}

/**
 * The values of a JSON Lines file or, with `inArray`, the items of an array. Each is parsed alone, since a
 * whole file's objects would take many times its size.
 */
export function* jsonValues(pieces: Iterable<string>, inArray: boolean, read = parse): Generator<Parsed> {
  let [line, firstLine, depth] = [1, 1, 0];
  let [inValue, inString, isEscaped, inComment, isArrayOpen] = [false, false, false, false, false];
  let held = "";
  for (const text of pieces) {
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const char = text[at] as string;
      if (char === "\n") {
        line++;
        inComment = false;
      }
      if (inComment) continue;
      if (inString) {
        inString = isEscaped || char !== '"';
        isEscaped = !isEscaped && char === "\\";
        continue;
      }
      if (inValue && depth === 0 && ",\n]{[".includes(char)) {
        yield read(held + text.slice(from, at), firstLine);
        [inValue, held] = [false, ""];
      }
      if (!inValue) {
        inComment = "/#`".includes(char);
        if (inComment || " \t\n,".includes(char)) continue;
        if (inArray && char === (isArrayOpen ? "]" : "[")) {
          isArrayOpen = !isArrayOpen;
          continue;
        }
        [inValue, from, firstLine] = [true, at, line];
      }
      if (char === '"') inString = true;
      else if (char === "/") inComment = true;
      else if (char === "{" || char === "[") depth++;
      else if (char === "}" || char === "]") depth--;
    }
    if (inValue) held += text.slice(from);
  }
  if (inValue) yield read(held, firstLine);
  if (isArrayOpen)
    throw refusal(`The JSON ends at line ${line} with its array still open. It was cut short.`);
}
