import { sql } from "drizzle-orm";
import pMap from "p-map";
import { danglingNames } from "../../../../core/engine/agents.ts";
import { publicError } from "../../../../core/platform/log.ts";
import type { Member } from "../../../../core/tenants/member.ts";
import { plural } from "../../../../shared/text.ts";
import { runCode } from "../../../code/server/index.ts";
import { checkService, listServices } from "../../../services/server/index.ts";
import type { Checkup, Finding } from "../../contract/doctor.ts";

const SERVICES_AT_ONCE = 6;
const LOW_CREDITS = 100;

type CheckOutcome = Omit<Finding, "part">;

type Subject = Pick<Member, "workspace" | "catalog" | "toolkit">;

interface Part {
  name: Finding["part"];
  check(subject: Subject): Promise<CheckOutcome[]>;
  /** For when the check itself throws. */
  fix: string;
}

const ok = (message: string): CheckOutcome[] => [{ state: "ok", message }];

const SET_MODEL = "An admin can set the team's own key on the Model page, or with `signalbox provider set`.";
const PLATFORM_MODEL = `The operator should check SIGNALBOX_MODEL, SIGNALBOX_MODEL_URL and SIGNALBOX_MODEL_KEY, and restart. ${SET_MODEL}`;

async function model({ workspace }: Subject): Promise<CheckOutcome[]> {
  const probe = await workspace.team.probeModel();
  if (!probe) return [{ state: "failing", message: "No model is configured.", fix: PLATFORM_MODEL }];
  const { outcome, message, isOwnKey, smallWindow } = probe;
  const fix = isOwnKey
    ? "An admin should check the address, model and key on the Model page."
    : PLATFORM_MODEL;
  if (outcome === "failed" || outcome === "no_call") return [{ state: "failing", message, fix }];
  if (outcome === "untried")
    return [{ state: "warning", message, fix: "Check again as a member, with credits to spend." }];
  if (smallWindow)
    return [{ state: "warning", message: `${message} ${smallWindow.message}`, fix: smallWindow.fix }];
  return ok(`${message} It is on ${isOwnKey ? "the team's" : "the platform's"} key.`);
}

async function credits({ workspace: { team } }: Subject): Promise<CheckOutcome[]> {
  const [{ balance }, hasOwnKey] = await Promise.all([team.balance(), team.hasOwnKey()]);
  if (hasOwnKey) return ok("The team uses its own model key, and needs none.");
  const message = `The balance is ${plural(balance, "credit")}.`;
  if (balance >= LOW_CREDITS) return [{ state: "ok", message, balance }];
  return [
    {
      state: balance > 0 ? "warning" : "failing",
      message,
      balance,
      fix: `Ask the operator for credits. ${SET_MODEL}`,
    },
  ];
}

async function database({ workspace: { db, team } }: Subject): Promise<CheckOutcome[]> {
  await db.pg.execute(sql`SELECT 1`);
  await team.flushRecords();
  return ok("Postgres answers, and has every audit event so far.");
}

async function sandbox({ workspace }: Subject): Promise<CheckOutcome[]> {
  const [query, run] = await Promise.all([
    workspace.sandbox.query("SELECT 6 * 7", []),
    runCode(workspace, "javascript", { code: "console.log(6 * 7)", files: [] }),
  ]);
  if (query.status !== "rows" || run.stdout.trim() !== "42") throw new Error("A sandbox gave a wrong answer");
  return ok("SQL and code both run.");
}

async function services({ workspace }: Subject): Promise<CheckOutcome[]> {
  const registered = await listServices(workspace);
  if (registered.length === 0) return ok("None is registered.");
  const check = async (service: (typeof registered)[number]): Promise<CheckOutcome> => {
    const { name, state, message: said } = await checkService(workspace, service);
    const message = said.startsWith(`${name} `) ? said : `${name}: ${said}`;
    if (state === "ok") return { state, message, service: name };
    if (state === "unverified")
      return {
        state: "warning",
        message: `${name} is unverified. ${said}`,
        fix: `Make a request that you know should work, with /api ${name} PATH. A preset or an API description gives this check more to try.`,
        service: name,
      };
    const fix =
      state === "unauthorized"
        ? `An admin should enter a working secret for ${name} on the Services page.`
        : `Check that ${service.url} is up and can be reached from ${service.connector ? `the connector ${service.connector.name}` : "Signalbox"}, or correct the address on the Services page.`;
    return { state: "failing", message, fix, service: name };
  };
  return pMap(registered, check, { concurrency: SERVICES_AT_ONCE });
}

async function manifests({ catalog, toolkit }: Subject): Promise<CheckOutcome[]> {
  const dangling = danglingNames(catalog, toolkit);
  if (dangling.length === 0)
    return ok(
      `${plural(catalog.agents.filter(({ top_level }) => top_level).length, "agent")} and ${plural(catalog.skills.length, "skill")} name only what exists.`,
    );
  const fix = "An admin should install what is missing, or take the name out on the Agents page.";
  return dangling.map((message) => ({ state: "failing", message: `${message}.`, fix }));
}

const PARTS: Part[] = [
  { name: "model", check: model, fix: PLATFORM_MODEL },
  { name: "credits", check: credits, fix: "Try again. If it goes on, tell the operator." },
  {
    name: "database",
    check: database,
    fix: "The operator should check that the database at SIGNALBOX_DATABASE_URL is up.",
  },
  {
    name: "sandbox",
    check: sandbox,
    fix: "It restarts by itself, so try again. If it goes on, the operator should read the server's log.",
  },
  { name: "services", check: services, fix: "The list of services is in the database, so mend that first." },
  { name: "manifests", check: manifests, fix: "Try again. If it goes on, tell the operator." },
];

/** Runs every check. One that throws is reported as failing, and does not stop the others. */
export async function checkHealth(subject: Subject): Promise<Checkup> {
  const findings = PARTS.map(async ({ name, check, fix }): Promise<Finding[]> => {
    const outcomes = await check(subject).catch((error: unknown): CheckOutcome[] => {
      const { message } = publicError(error, { tenant_id: subject.workspace.actor.tenantId });
      return [{ state: "failing", message, fix }];
    });
    return outcomes.map((outcome) => ({ part: name, ...outcome }));
  });
  const checks = (await Promise.all(findings)).flat();
  return { ok: checks.every(({ state }) => state !== "failing"), checks };
}
