import { fail } from "../errors.ts";
import { type CharTest, category } from "./characters.ts";
import { Scanner } from "./scanner.ts";
import { type Node, type Pattern, widthOf } from "./tree.ts";

// The syntax of Python 3.11's `re`. A subject is always one line, so the flags `m` and `s` change nothing.

const MAX_DEPTH = 100;
const EMPTY: Node = { type: "sequence", parts: [] };
const IDENTIFIER = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;

/** Braces that hold anything else are ordinary characters. */
const QUANTIFIER = /(?:([*+?])|\{(?!\})(\d*)(,?)(\d*)\})([?+]?)/y;

function repeated(body: Node, [written, sign, low, comma, high, mode]: RegExpExecArray): Node {
  let [min, max] = [Number(low), comma ? Number(high || Infinity) : Number(low)];
  if (sign) [min, max] = [sign === "+" ? 1 : 0, sign === "?" ? 1 : Infinity];
  if (min > max) fail(`In ${written}, the minimum is above the maximum.`);
  if (mode !== "+") return { type: "repeat", body, min, max, isLazy: mode === "?" };
  // In Python, each iteration of a possessive repeat is atomic too.
  const turn: Node = body.type === "char" ? body : { type: "atomic", body };
  return { type: "atomic", body: { type: "repeat", body: turn, min, max, isLazy: false } };
}

class Parser extends Scanner {
  readonly #names = new Map<string, number>();
  readonly #closed = new Map<number, Node>();
  #groupCount = 0;
  #highestCondition = 0;
  #depth = 0;

  pattern(): Pattern {
    this.flags = this.take(/\(\?([aimsux]+)\)/y)?.[1] ?? "";
    const root: Node = { type: "choice", parts: this.#branches() };
    if (this.take(/\)/y)) fail("A ) has no ( before it. Write \\) for the character.");
    if (this.#highestCondition > this.#groupCount) fail(`There is no group ${this.#highestCondition}.`);
    return { root, names: this.#names };
  }

  #branches(): Node[] {
    const branches = [this.#sequence()];
    while (this.take(/\|/y)) branches.push(this.#sequence());
    return branches;
  }

  #skipComments(): void {
    while (this.take(/\(\?#[^)]*\)/y) || (this.flags.includes("x") && this.take(/[ \t-\r]|#.*/y)));
  }

  #sequence(): Node {
    const parts: Node[] = [];
    for (this.#skipComments(); !this.take(/(?=[|)])|$/y); this.#skipComments()) {
      const stray = this.take(QUANTIFIER)?.[0];
      if (stray) fail(`${stray} has nothing to repeat. Put \\ before it for the character.`);
      parts.push(this.#anchor() ?? this.#quantified(this.#atom()));
    }
    return { type: "sequence", parts };
  }

  #quantified(atom: Node): Node {
    this.#skipComments();
    const quantifier = this.take(QUANTIFIER);
    return quantifier ? repeated(atom, quantifier) : atom;
  }

  #anchor(): Node | undefined {
    if (this.take(/\^|\\A/y)) return { type: "start" };
    if (this.take(/\$|\\Z/y)) return { type: "end" };
    const letter = this.take(/\\([bB])/y)?.[1];
    if (!letter) return undefined;
    return { type: "boundary", isWord: category("w", this.isAscii) as CharTest, isNegated: letter === "B" };
  }

  #atom(): Node {
    if (this.take(/\./y)) return { type: "char", test: () => true };
    // Three octal digits are a character.
    const reference = this.take(/\\(?![0-7]{3})([1-9]\d?)|\(\?P=(\D[^)]*)\)/y);
    if (reference) {
      const name = reference[1] ?? reference[2] ?? "";
      const index = this.#indexOf(name);
      const group = this.#closed.get(index) ?? fail(`Group ${name} is used before it ends.`);
      return { type: "reference", index, group, ignoresCase: this.flags.includes("i") };
    }
    if (!this.take(/\(/y)) return { type: "char", test: this.character() };
    return this.take(/\?/y) ? this.#extension() : this.#capture();
  }

  #indexOf(name: string): number {
    return (/^\d+$/.test(name) ? Number(name) : this.#names.get(name)) || fail(`There is no group ${name}.`);
  }

  /** The alternatives up to a group's closing parenthesis. */
  #enclosed(): Node[] {
    if (++this.#depth > MAX_DEPTH) fail(`Groups nest deeper than ${MAX_DEPTH} levels.`);
    const branches = this.#branches();
    this.#depth--;
    return this.take(/\)/y) ? branches : fail("A ( is never closed. Write \\( for the character.");
  }

  #body(): Node {
    return { type: "choice", parts: this.#enclosed() };
  }

  #capture(name?: string): Node {
    const index = ++this.#groupCount;
    if (name !== undefined) {
      if (!IDENTIFIER.test(name)) fail(`"${name}" is not a valid name. Use letters, digits and _.`);
      if (this.#names.has(name)) fail(`${name} appears twice in one pattern.`);
      this.#names.set(name, index);
    }
    const body = this.#body();
    this.#closed.set(index, body);
    return { type: "group", index, body };
  }

  /** What follows `(?`. */
  #extension(): Node {
    const named = this.take(/P<([^>]*)>/y);
    if (named) return this.#capture(named[1]);
    if (this.take(/>/y)) return { type: "atomic", body: this.#body() };
    const look = this.take(/(<?)([=!])/y);
    if (look) {
      const body = this.#body();
      const behind = look[1] ? widthOf(body) : 0;
      if (Number.isNaN(behind)) fail("A look-behind must have a fixed width.");
      return { type: "look", body, behind, isNegated: look[2] === "!" };
    }
    const condition = this.take(/\(([^)]+)\)/y)?.[1];
    if (condition) {
      const index = this.#indexOf(condition);
      this.#highestCondition = Math.max(this.#highestCondition, index);
      const [yes = EMPTY, no = EMPTY, third] = this.#enclosed();
      return third
        ? fail("A condition has at most two branches.")
        : { type: "condition", index, parts: [yes, no] };
    }
    const scoped = this.take(/([aimsux]*)(?:-([imsx]+))?:/y);
    if (scoped) return this.#withFlags(scoped[1] ?? "", scoped[2] ?? "");
    const flags = this.take(/([aimsux]+)\)/y)?.[1];
    if (flags)
      fail(`(?${flags}) must come first, before ^. Write (?${flags}:…) around the part that needs it.`);
    return fail("Python has no such (? group. A named one is (?P<name>…).");
  }

  #withFlags(on: string, off: string): Node {
    const outer = this.flags;
    const dropped = on.includes("u") ? `${off}a` : off;
    this.flags = [...new Set(outer + on)].filter((flag) => !dropped.includes(flag)).join("");
    const body = this.#body();
    this.flags = outer;
    return body;
  }
}

export const parsePattern = (source: string): Pattern => new Parser(source).pattern();
