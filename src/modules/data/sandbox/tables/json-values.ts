import { Padded, quoted, refusal } from "./source.ts";

export interface Parsed {
  line: number;
  value: unknown;
}

/** Strings come first, so that nothing inside one is taken for the rest. */
const LOOSE = /"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN|-?\d[\d.eE+-]*|,(?=\s*[}\]])|\/\/.*/g;

/** Makes a token strict JSON: quotes long ids, NaN and Infinity, and drops comments and trailing commas. */
function toStrictJson(token: string): string {
  if (/^(-?\d{16,}|-?Infinity|NaN)$/.test(token)) return `"${token}"`;
  return /^[,/]/.test(token) ? "" : token;
}

/**
 * A number such as 17.10 is parsed as a marked string, to keep its last zero. A reviver could see the zero too, but
 * takes more than twice the memory. Every program writes a whole float as 17.0, so that zero means nothing.
 */
const PADDED = /(?<=[\s:,[](\d{1,15}))\.\d{1,14}0(?![\deE])/y;
const MARK = "\u0001";

export const paddedIn = (text: string): Padded | undefined =>
  text.startsWith(MARK) && /^\d+\.\d+$/.test(text.slice(1)) ? new Padded(text.slice(1)) : undefined;

export const unmarked = (json: string): string => json.replace(/"\\u0001(\d+\.\d+)"/g, "$1");

/** Re-cuts the pieces so that a number and the character before it are always in one piece. */
function* withWholeNumbers(pieces: Iterable<string>): Generator<string> {
  let carried = "";
  for (const piece of pieces) {
    const text = carried + piece;
    carried = /[^\d.]?[\d.]*$/.exec(text.slice(-40))?.[0] ?? "";
    yield text.slice(0, text.length - carried.length);
  }
  yield carried;
}

function parse(text: string, line: number): Parsed {
  try {
    if (!/\d{16}/.test(text)) return { line, value: JSON.parse(text) };
  } catch {
    // The lenient parse below reports the error, if it fails too.
  }
  try {
    return { line, value: JSON.parse(text.replace(LOOSE, toStrictJson)) };
  } catch (error) {
    throw refusal(
      `The value at line ${line}, ${quoted(unmarked(text.slice(0, 200)))}, is not valid JSON: ${(error as Error).message}`,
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
  for (const text of withWholeNumbers(pieces)) {
    let from = 0;
    /** What this piece adds to the value before `from`. */
    const marked: string[] = [];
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
        yield read(held + marked.splice(0).join("") + text.slice(from, at), firstLine);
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
      else if (char === ".") {
        PADDED.lastIndex = at;
        const [fraction, whole] = PADDED.exec(text) ?? [];
        if (!fraction || !whole) continue;
        marked.push(text.slice(from, at - whole.length), JSON.stringify(MARK + whole + fraction));
        from = at + fraction.length;
      }
    }
    if (inValue) held += marked.join("") + text.slice(from);
  }
  if (inValue) yield read(held, firstLine);
  if (isArrayOpen)
    throw refusal(`The JSON ends at line ${line} with its array still open. It was cut short.`);
}
