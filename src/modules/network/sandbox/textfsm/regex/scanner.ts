import { fail } from "../errors.ts";
import { type CharTest, category, inEitherCase, not } from "./characters.ts";

const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** Reads a pattern from left to right, and knows how single characters are written. */
export class Scanner {
  position = 0;
  /** The letters of the inline flags in force. */
  flags = "";
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  get isAscii(): boolean {
    return this.flags.includes("a");
  }

  /** Moves past what a sticky expression matches here, if it does. */
  take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.position;
    const match = token.exec(this.#source);
    if (match) this.position = token.lastIndex;
    return match;
  }

  character(): CharTest {
    if (this.take(/\[/y)) return this.#set();
    const item = this.#item();
    return typeof item === "number" ? this.#cased((code) => code === item) : item;
  }

  #cased(test: CharTest): CharTest {
    return this.flags.includes("i") ? inEitherCase(test, this.isAscii) : test;
  }

  #set(): CharTest {
    const isNegated = this.take(/\^/y);
    const members: CharTest[] = [];
    // A ] that comes first is a member.
    do {
      const low = this.#item();
      const high = this.take(/-(?!\])/y) ? this.#item() : undefined;
      if (high === undefined) members.push(typeof low === "number" ? (code) => code === low : low);
      else if (typeof low === "number" && typeof high === "number" && low <= high)
        members.push((code) => code >= low && code <= high);
      else fail("A range in [ ] is not valid. Write \\- for a hyphen.");
    } while (!this.take(/\]/y));
    const test = this.#cased((code) => members.some((member) => member(code)));
    return isNegated ? not(test) : test;
  }

  /** One code point, or a category of them. */
  #item(): number | CharTest {
    const numeric = this.take(/\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|([0-7]{1,3}))/y);
    if (numeric) {
      const [written, hex, octal = ""] = numeric;
      const code = hex ? Number.parseInt(hex.slice(1), 16) : Number.parseInt(octal, 8);
      return code > (hex ? 0x10ffff : 0xff) ? fail(`${written} is out of range.`) : code;
    }
    const [, slash, char = ""] = this.take(/(\\?)(.)/suy) ?? fail("A [ is never closed.");
    if (!slash && char === "\\") fail("The pattern ends with a backslash.");
    if (!slash || !/[a-zA-Z\d]/.test(char)) return char.codePointAt(0) ?? 0;
    if (char === "N") fail("\\N{…} is not supported. Write the character itself.");
    return CONTROLS[char] ?? category(char, this.isAscii) ?? fail(`\\${char} is not a valid escape.`);
  }
}
