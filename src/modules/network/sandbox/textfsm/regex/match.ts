import { TemplateError } from "../errors.ts";
import { withAsciiCache } from "./characters.ts";
import { isOptional, type Node, type Pattern, type Repeat } from "./tree.ts";

// A backtracking matcher. `RegExp` will not do: it forgets captures on each turn of a loop, where Python
// keeps them, and nothing can stop it once it runs away.

/** The steps left for a job. Every pattern in the job draws on them. */
export interface Budget {
  steps: number;
}

export class Runaway extends TemplateError {}

function spend(budget: Budget, steps: number): void {
  budget.steps -= steps;
  if (budget.steps < 0)
    throw new Runaway("Matching takes too many steps. Avoid nested repeats such as (\\S+\\s*)+.");
}

/** A named group's text, or null if it took no part. */
export type Captures = [name: string, text: string | null][];

/** Matches from the start of one line, as Python's `match` does. */
export type Matcher = (line: string, budget: Budget) => Captures | undefined;

/** Whether the rest of the pattern matches from a position. */
type Step = (at: number) => boolean;

interface Search {
  line: string;
  budget: Budget;
  spans: ([from: number, to: number] | undefined)[];
  /** Whether the pattern has a backreference or a condition, so that a group's text can decide a match. */
  readsGroups?: boolean;
}

const sizeOf = (code: number): number => (code > 0xffff ? 2 : 1);

const before = (line: string, at: number): number => at - sizeOf(line.codePointAt(at - 2) ?? 0);

const textOf = ({ line, spans }: Search, index: number): string | null =>
  spans[index] ? line.slice(...spans[index]) : null;

/** A greedy run of single characters needs no recursion, however long it is. */
function run(search: Search, { min, max }: Repeat, accepts: (code: number) => boolean, next: Step): Step {
  return (from) => {
    const { line, budget } = search;
    let at = from;
    let count = 0;
    for (; count < max && at < line.length; count++) {
      const code = line.codePointAt(at) ?? 0;
      if (!accepts(code)) break;
      at += sizeOf(code);
    }
    spend(budget, count + 1);
    for (; count >= min; count--, at = before(line, at)) if (next(at)) return true;
    return false;
  };
}

function lazyRun(search: Search, { min, max }: Repeat, accepts: (code: number) => boolean, next: Step): Step {
  return (from) => {
    for (let at = from, count = 0; ; count++) {
      spend(search.budget, 1);
      if (count >= min && next(at)) return true;
      const code = search.line.codePointAt(at);
      if (count === max || code === undefined || !accepts(code)) return false;
      at += sizeOf(code);
    }
  };
}

function loop(search: Search, { body, min, max, isLazy }: Repeat, next: Step): Step {
  // `(\s*-*)*` reaches one position in exponentially many ways, so positions that have failed are not tried again.
  const remembers = max === Number.POSITIVE_INFINITY && isOptional(body);
  let state: { count: number; lastAt: number; tried?: Set<number> } = { count: 0, lastAt: -1 };
  const within = (inner: typeof state, step: Step, at: number): boolean => {
    const outer = state;
    state = inner;
    const matched = step(at);
    state = outer;
    return matched;
  };
  const decide: Step = (at) => {
    spend(search.budget, 4);
    const { count, lastAt, tried } = state;
    if (count < min) return within({ count: count + 1, lastAt, tried }, turn, at);
    if (tried && at !== lastAt && !search.readsGroups) {
      if (tried.has(at)) return false;
      tried.add(at);
    }
    if (isLazy && next(at)) return true;
    // A turn that matched nothing is the last.
    if (count < max && at !== lastAt && within({ count: count + 1, lastAt: at, tried }, turn, at))
      return true;
    return !isLazy && next(at);
  };
  const turn = compile(search, body, decide);
  return (at) => within({ count: 0, lastAt: -1, tried: remembers ? new Set() : undefined }, decide, at);
}

function capture(search: Search, index: number, body: Node, next: Step): Step {
  let opened = 0;
  const inner = compile(search, body, (at) => {
    const earlier = search.spans[index];
    search.spans[index] = [opened, at];
    if (next(at)) return true;
    search.spans[index] = earlier;
    return false;
  });
  return (at) => {
    const earlier = opened;
    opened = at;
    const matched = inner(at);
    opened = earlier;
    return matched;
  };
}

/** Matches `body` on its own, for atomic groups and lookarounds. `then` gets the position where it ended, or -1. */
function apart(search: Search, body: Node, behind: number, then: (at: number, end: number) => boolean): Step {
  let end = -1;
  const inner = compile(search, body, (at) => {
    end = at;
    return true;
  });
  return (at) => {
    const earlier = [...search.spans];
    spend(search.budget, 1 + earlier.length + Math.min(behind, at));
    let from = at;
    for (let count = 0; count < behind && from >= 0; count++) from = before(search.line, from);
    if (then(at, from >= 0 && inner(from) ? end : -1)) return true;
    search.spans = earlier;
    return false;
  };
}

function compile(search: Search, node: Node, next: Step): Step {
  switch (node.type) {
    case "char": {
      const accepts = withAsciiCache(node.test);
      return (at) => {
        search.budget.steps--;
        const code = search.line.codePointAt(at);
        return code !== undefined && accepts(code) && next(at + sizeOf(code));
      };
    }
    case "start":
      return (at) => at === 0 && next(at);
    case "end":
      return (at) => at === search.line.length && next(at);
    case "boundary": {
      const isWord = withAsciiCache(node.isWord);
      const isWordAt = (at: number): boolean => isWord(search.line.codePointAt(at) ?? 0);
      const isEdge = (at: number): boolean => isWordAt(before(search.line, at)) !== isWordAt(at);
      return (at) => search.line !== "" && isEdge(at) !== node.isNegated && next(at);
    }
    case "sequence":
      return node.parts.reduceRight((rest, part) => compile(search, part, rest), next);
    case "choice": {
      const branches = node.parts.map((part) => compile(search, part, next));
      if (branches.length === 1 && branches[0]) return branches[0];
      return (at) => {
        spend(search.budget, branches.length);
        return branches.some((branch) => branch(at));
      };
    }
    case "repeat":
      if (node.body.type !== "char") return loop(search, node, next);
      return (node.isLazy ? lazyRun : run)(search, node, withAsciiCache(node.body.test), next);
    case "group":
      return capture(search, node.index, node.body, next);
    case "atomic":
      return apart(search, node.body, 0, (_, end) => end >= 0 && next(end));
    case "look":
      return apart(search, node.body, node.behind, (at, end) => end < 0 === node.isNegated && next(at));
    case "condition": {
      search.readsGroups = true;
      const yes = compile(search, node.parts[0], next);
      const no = compile(search, node.parts[1], next);
      return (at) => (search.spans[node.index] ? yes(at) : no(at));
    }
    case "reference":
      search.readsGroups = true;
      return (at) => {
        const wanted = textOf(search, node.index);
        if (wanted === null) return false;
        spend(search.budget, wanted.length);
        const found = search.line.slice(at, at + wanted.length);
        const isSame = node.ignoresCase ? found.toLowerCase() === wanted.toLowerCase() : found === wanted;
        return isSame && next(at + wanted.length);
      };
  }
}

export function matcherOf({ root, names }: Pattern): Matcher {
  const search: Search = { line: "", budget: { steps: 0 }, spans: [] };
  let first: Step | undefined;
  return (line, budget) => {
    search.line = line;
    search.budget = budget;
    if (search.spans.length > 0) search.spans = [];
    spend(budget, 1);
    try {
      first ??= compile(search, root, () => true);
      return first(0) ? Array.from(names, ([name, index]) => [name, textOf(search, index)]) : undefined;
    } catch (error) {
      // The stack has overflowed.
      if (error instanceof RangeError) throw new Runaway("A group repeats too many times in one line.");
      throw error;
    }
  };
}
