// Steps that run before or after a built-in template, since TextFSM can neither join wrapped lines nor add numbers.
import { sumBy } from "es-toolkit";
import type { ParsedRow, Parser } from "../../contract/parsers.ts";
import { withoutNoise } from "../../contract/terminal-noise.ts";

const LLDP_COLUMNS = /System Name|Local Interface|Chassis ID|Port ID/g;

/** Comware carries what does not fit a column over to the same column of the next line. */
function unwrapped(text: string): string {
  const lines = text.split(/\r?\n/);
  const headings = [...(lines.find((line) => line.includes("Local Interface")) ?? "").matchAll(LLDP_COLUMNS)];
  const port = headings.findIndex(([name]) => name === "Local Interface");
  const cellsOf = (line: string): string[] =>
    headings.map(({ index }, at) => line.slice(index, headings[at + 1]?.index));
  const continues = (line: string, above: string): boolean => {
    const [cells, before] = [cellsOf(line), cellsOf(above)];
    const fits = (cell: string, at: number): boolean =>
      !cell.trim() || (at !== port && (at === cells.length - 1 ? /\S/ : /\S {1,2}$/).test(before[at] ?? ""));
    return port >= 0 && line.trim() !== "" && cells.every(fits);
  };

  const rows: string[][] = [];
  for (const [at, line] of lines.entries()) {
    if (continues(line, (lines[at - 1] ?? "").padEnd(headings.at(-1)?.index ?? 0))) rows.at(-1)?.push(line);
    else rows.push([line]);
  }
  const joined = (parts: string[][]): string =>
    headings
      .map((_, at) =>
        parts
          .map((cells) => cells[at]?.replace(/ $/, ""))
          .join("")
          .trim(),
      )
      .join("  ");
  return rows.map((row) => (row.length > 1 ? joined(row.map(cellsOf)) : row[0])).join("\n");
}

/** `red.inet.0` is of the instance `red`. `inet.0` and `bgp.l3vpn.0` are of none. */
const instanceOf = (table: string): string => /^(?!bgp\.)(.+)\.[^.]+\.\d+:/.exec(table)?.[1] ?? "";

/** Junos lists a peer's routes again under each instance that imports them, and those copies do not count. */
function withPrefixTotal({ tables, ...row }: ParsedRow): ParsedRow {
  const byInstance = Map.groupBy([tables ?? []].flat().map(String), instanceOf);
  const own = byInstance.get("") ?? [...byInstance.values()][0];
  return own
    ? { ...row, prefixes_received: String(sumBy(own, (table) => Number(table.split("/").at(-1)))) }
    : row;
}

/** As in the full listing, a unit has the link status of its port. */
function withPortStatus(rows: ParsedRow[]): ParsedRow[] {
  const statuses = new Map(rows.map((row) => [row.interface, row.link_status]));
  return rows.map((row) => ({
    ...row,
    link_status: statuses.get(String(row.interface).replace(/\.\d+$/, "")) ?? row.link_status ?? "",
  }));
}

/** Where these list neither a name nor an address, other platforms print a dash. */
const withDashForNoName = (rows: ParsedRow[]): ParsedRow[] =>
  rows.map((row) => ({ ...row, neighbor: row.neighbor || "-" }));

const STEPS: Record<string, { before?(text: string): string; after?(rows: ParsedRow[]): ParsedRow[] }> = {
  "comware-lldp.textfsm": { before: unwrapped },
  "eos-lldp.textfsm": { after: withDashForNoName },
  "junos-bgp.textfsm": { after: (rows) => rows.map(withPrefixTotal) },
  "junos-descriptions.textfsm": { after: withPortStatus },
  "junos-terse.textfsm": { after: withPortStatus },
  "vrp-lldp.textfsm": { after: withDashForNoName },
};

const stepsOf = ({ origin, templates }: Parser) =>
  origin === "builtin" ? STEPS[templates[0]?.name ?? ""] : undefined;

/** A team's own template gets the text as it is, since it may be there to read a log or a clock. */
export function textFor(parser: Parser, text: string): string {
  const output = parser.origin === "builtin" ? withoutNoise(text) : text;
  return stepsOf(parser)?.before?.(output) ?? output;
}

export const finishedRows = (parser: Parser, rows: ParsedRow[]): ParsedRow[] =>
  stepsOf(parser)?.after?.(rows) ?? rows;
