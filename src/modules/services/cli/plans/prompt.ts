import { isYes, rejectionIn } from "../../../../cli/chat/review.ts";
import type { Session } from "../../../../cli/module.ts";
import { parseRanges } from "../../../../cli/number-ranges.ts";
import { indented, type Line, lines, noteLines } from "../../../../cli/terminal/lines.ts";
import { styled } from "../../../../cli/terminal/output.ts";
import { readLine } from "../../../../cli/terminal/prompt.ts";
import type { Decision } from "../../../../shared/approvals.ts";
import { plural } from "../../../../shared/text.ts";
import type { PlanWrite } from "../../contract/plans.ts";
import { listWrites } from "../change-log.ts";
import { countToSend, describeLeftOut, leavingOut, whyUnknown } from "./leave-out.ts";
import { detailLines, tableLines } from "./writes.ts";

const PAGE_ROWS = 25;
const SEARCH_CHARS = 200;

const CHOICES = "[y]es, [n]o, [l]ist, [f]ind, [s]how, leave [o]ut, [k]eep";

const HELP = [
  "y          send the writes",
  "n REASON   send nothing. The reason goes to the agent",
  "l          list the writes. Enter gives the next page",
  "f TEXT     list those with this text in their target, URL or diff",
  "s 3        show a write in full",
  "o 3,7-9    leave writes out, with those that depend on them",
  "k 3        keep a write that you left out",
];

interface Review {
  writes: PlanWrite[];
  /** The numbers that the user left out, without their dependents. */
  chosen: Set<number>;
  /** The numbers of the last list that have not been shown yet. */
  unlisted: number[];
  search(text: string): Promise<PlanWrite[]>;
}

const pick = ({ writes, chosen }: Review, numbers: number[]): PlanWrite[] =>
  leavingOut(writes, chosen).filter(({ number }) => numbers.includes(number));

function nextPage(review: Review): Line[] {
  const page = pick(review, review.unlisted.splice(0, PAGE_ROWS));
  const { length } = review.unlisted;
  return [...tableLines(page), ...lines("dim", length > 0 && `${length} more. Enter lists the next.`)];
}

function list(review: Review, writes: PlanWrite[]): Line[] {
  review.unlisted = writes.map(({ number }) => number);
  return writes.length > 0 ? nextPage(review) : lines("none", "No write has that text.");
}

function choose(review: Review, chosen: Set<number>): Line[] {
  review.chosen = chosen;
  return lines("yellow", describeLeftOut(review.writes, chosen));
}

function withNumbers(review: Review, typed: string, act: (numbers: number[]) => Line[]): Line[] {
  const numbers = parseRanges(typed);
  if (!numbers) return lines("red", "Give the writes' numbers after the letter, such as 3,7-9.");
  const problem = whyUnknown(review.writes, numbers);
  return problem ? lines("red", problem) : act(numbers);
}

/** Acts on a line that is neither yes nor no, and gives what to show for it. */
async function respond(review: Review, text: string): Promise<Line[]> {
  const [, word = "", rest = ""] = /^(leave out|[a-z]*)\s*(.*)$/is.exec(text) ?? [];
  const is = (...names: string[]): boolean => names.includes(word.toLowerCase());
  if (text === "" && review.unlisted.length > 0) return nextPage(review);
  if (is("l", "list", "f", "find"))
    return list(review, rest ? await review.search(rest.slice(0, SEARCH_CHARS)) : review.writes);
  if (is("s", "show"))
    return withNumbers(review, rest, (numbers) => pick(review, numbers).flatMap(detailLines));
  if (is("o", "out", "leave out"))
    return withNumbers(review, rest, (numbers) => choose(review, review.chosen.union(new Set(numbers))));
  if (is("k", "keep"))
    return withNumbers(review, rest, (numbers) => choose(review, review.chosen.difference(new Set(numbers))));
  return lines("dim", ...HELP);
}

export async function askAboutPlan({ client }: Session, planId: string): Promise<Decision | undefined> {
  const writes = await listWrites(client, planId);
  const search = (q: string): Promise<PlanWrite[]> => listWrites(client, planId, { q });
  const review: Review = { writes, chosen: new Set(), unlisted: [], search };
  for (;;) {
    const count = countToSend(writes, review.chosen);
    const share = count < writes.length ? `${count.toLocaleString("en")} of ` : "";
    const typed = await readLine(
      `  ${styled("bold", `Send ${share}${plural(writes.length, "write")}?`)} ${CHOICES}: `,
    );
    if (typed.kind !== "line") return undefined;
    const rejection = rejectionIn(typed.text);
    if (rejection) return rejection;
    if (!isYes(typed.text)) noteLines(indented(await respond(review, typed.text)));
    else if (count > 0) return { type: "approve", leave_out: [...review.chosen] };
    else noteLines(indented(lines("red", 'Every write is left out. Keep some with "k", or answer "n".')));
  }
}
