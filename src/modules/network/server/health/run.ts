import { now } from "../../../../core/platform/ids.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import {
  type Check,
  type CheckResult,
  type HealthReport,
  type Profile,
  Verdict,
} from "../../contract/health-profiles.ts";
import { networkView } from "../snapshots/view.ts";
import { withoutRemoved } from "./builtin.ts";
import { absentTables, basisOf, type Evidence, gapsOf, removedDevices } from "./gaps.ts";
import { reportMarkdown } from "./report.ts";

const ROWS_SHOWN = 50;

const worstOf = (verdicts: Verdict[]): Verdict =>
  Verdict.options.find((verdict) => verdicts.includes(verdict)) ?? "healthy";

async function runCheck(evidence: Evidence, check: Check): Promise<CheckResult> {
  const { name, severity } = check;
  const sql = evidence.removed.size > 0 ? withoutRemoved(check.sql) : check.sql;
  const blank = { name, severity, sql, columns: [], rows: [], complete: true, gaps: [] };
  const missing = (table: string): CheckResult => ({
    ...blank,
    verdict: "no_data",
    gaps: [{ kind: "no_data", message: `There is no table ${table}. Import the data that fills it.` }],
  });
  const [absent] = absentTables(evidence, check);
  if (absent) return missing(absent);
  try {
    const found = await evidence.read(sql, {}, ROWS_SHOWN);
    const gaps = await gapsOf(evidence, check);
    const verdict = found.rows.length > 0 ? "failing" : worstOf(gaps.map(({ kind }) => kind));
    return { ...blank, ...found, gaps, verdict };
  } catch (error) {
    if (!isApiError(error) || !["sql_error", "query_stopped"].includes(error.code)) throw error;
    const [, table] = /^no such table: (\S+)\. /.exec(error.message) ?? [];
    return table ? missing(table) : { ...blank, verdict: "error", error: error.message };
  }
}

/** A check that cannot run is reported, and the others go on. */
export async function runProfile(workspace: Workspace, profile: Profile): Promise<HealthReport> {
  const view = await networkView(workspace);
  const evidence = {
    ...view,
    removed: profile.builtin ? await removedDevices(view) : new Set<string>(),
    maxAgeHours: profile.max_age_hours,
  };
  const checks: CheckResult[] = [];
  for (const check of profile.checks) checks.push(await runCheck(evidence, check));
  const verdict = worstOf(checks.map((check) => check.verdict));
  const report = {
    profile: profile.name,
    verdict,
    ran_at: now(),
    ...(await basisOf(evidence, profile.checks)),
    checks,
  };
  return { ...report, markdown: reportMarkdown(report) };
}
