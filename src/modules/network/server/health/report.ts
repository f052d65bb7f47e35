import { markdownTable, markdownText } from "../../../data/contract/markdown.ts";
import type { CheckResult, HealthReport, Verdict } from "../../contract/health-profiles.ts";

const VERDICTS: Record<Verdict, string> = {
  failing: "Failing",
  error: "Could not run",
  no_data: "Data missing",
  stale: "Data stale",
  healthy: "Healthy",
};

const faultCount = ({ rows, complete }: CheckResult): string =>
  `${complete ? "" : "more than "}${rows.length}`;

function evidenceOf(check: CheckResult): string[] {
  const { name, severity, verdict, columns, rows, complete, gaps, error, sql } = check;
  return [
    `## ${markdownText(name)}: ${VERDICTS[verdict].toLowerCase()} (${severity})`,
    rows.length > 0 ? markdownTable(columns, rows).trimEnd() : "",
    complete ? "" : `These are the first ${rows.length}. Run the query for the rest.`,
    gaps.map(({ message }) => `- ${markdownText(message)}`).join("\n"),
    markdownText(error ?? ""),
    // An indented code block, since the SQL could close a fenced one.
    `Query:\n\n${sql.replace(/^/gm, "    ")}`,
  ].filter(Boolean);
}

const minuteOf = (time: string): string => `${time.slice(0, 16).replace("T", " ")} UTC`;

function dataOf(collected: HealthReport["collected"]): string {
  if (!collected) return "recorded data of no known date";
  const [from, to] = [minuteOf(collected.from), minuteOf(collected.to)];
  return from === to ? `data collected at ${from}` : `data collected between ${from} and ${to}`;
}

export function reportMarkdown({
  profile,
  verdict,
  ran_at,
  sample,
  collected,
  checks,
}: Omit<HealthReport, "markdown">): string {
  const summary = checks.map((check) => [
    check.name,
    check.severity,
    VERDICTS[check.verdict],
    faultCount(check),
  ]);
  const blocks = [
    `# ${markdownText(profile)}: ${VERDICTS[verdict].toLowerCase()}`,
    `Checked at ${minuteOf(ran_at)}, against ${dataOf(collected)}.`,
    ...(sample ? ["This rests on the sample lab's made-up data."] : []),
    markdownTable(["Check", "Severity", "Verdict", "Faults"], summary).trimEnd(),
    ...checks.filter((check) => check.verdict !== "healthy").flatMap(evidenceOf),
  ];
  return `${blocks.join("\n\n")}\n`;
}
