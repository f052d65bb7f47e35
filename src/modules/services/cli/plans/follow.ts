import { setTimeout as sleep } from "node:timers/promises";
import { throttle } from "es-toolkit";
import { CliError } from "../../../../cli/failure.ts";
import { followUp } from "../../../../cli/invocation.ts";
import type { FollowedPlans, Session } from "../../../../cli/module.ts";
import { note } from "../../../../cli/terminal/output.ts";
import { oneLine } from "../../../../cli/terminal/plain-text.ts";
import { canDraw, setProgress } from "../../../../cli/terminal/status.ts";
import { RequestError } from "../../../../shared/client.ts";
import type { Plan } from "../../contract/plans.ts";
import { getPlan, stopPlan } from "../change-log.ts";
import { resultOfPlan } from "./ending.ts";

const POLL_MS = 500;

/** With no terminal, progress is a line this often. */
const LOG_MS = 10_000;

/** A plan goes on after a restart, so a server that is away is waited for. */
const AWAY_MS = 60_000;

/** Launchers such as npm forward the signal too, so one Ctrl-C can arrive several times within this long. */
const SAME_PRESS_MS = 1000;

export const STOPPING = "Stopping after the write that is under way.";

export function progressText({ counts, writes }: Plan): string {
  const total = writes - counts.left_out - counts.skipped;
  const sent = total - counts.pending - counts.sending;
  return `${sent.toLocaleString("en")} of ${total.toLocaleString("en")} sent`;
}

interface Watch {
  /** How the request that starts the plans stands. */
  approval: "open" | "answered" | "failed";
  /** Aborted to cut short the pause between two polls. */
  pause: AbortController;
  interruptedAt?: number;
  isAbandoned?: boolean;
}

const isPassing = (error: unknown): boolean =>
  error instanceof RequestError && (error.status === 0 || error.status === 429 || error.status >= 500);

async function poll({ client }: Session, id: string, stops: boolean): Promise<Plan> {
  const plan = await getPlan(client, id);
  if (plan.status !== "applying" || !stops) return plan;
  return stopPlan(client, id).catch((error: unknown) =>
    // It ended between the two requests.
    error instanceof RequestError && error.code === "conflict" ? plan : Promise.reject(error),
  );
}

function progressView(): (plan: Plan, isStopping: boolean) => void {
  const log = throttle(note, LOG_MS, { edges: ["leading"] });
  const startedAt = Date.now();
  let lastReason: string | null = null;
  return (plan, isStopping) => {
    const text = `${isStopping ? "Stopping" : "Applying"}: ${progressText(plan)}`;
    if (plan.reason && plan.reason !== lastReason) note(oneLine(plan.reason), "yellow");
    lastReason = plan.reason;
    if (canDraw) setProgress(isStopping ? text : `${text}. Ctrl-C stops it`);
    else if (Date.now() - startedAt > LOG_MS) log(text);
  };
}

/** Gives nothing if the plan was never started. */
async function untilEnded(session: Session, id: string, watch: Watch): Promise<Plan | undefined> {
  const show = progressView();
  for (let seenAt = Date.now(); ; ) {
    const { approval } = watch;
    const stops = watch.interruptedAt !== undefined;
    watch.pause = new AbortController();
    if (approval === "failed") return undefined;
    const plan = await poll(session, id, stops).catch((error: unknown) =>
      isPassing(error) ? undefined : Promise.reject(error),
    );
    if (plan) seenAt = Date.now();
    if (plan?.status === "discarded" || (plan?.status === "waiting" && approval === "answered"))
      return undefined;
    if (plan?.status === "applying") show(plan, stops);
    else if (plan && plan.status !== "waiting") return plan;
    if (watch.isAbandoned || Date.now() - seenAt > AWAY_MS) {
      throw new CliError(
        watch.isAbandoned ? "cancelled" : "unreachable",
        "The plan's end was not seen, so it may still be applying.",
        `To see where it stands: ${followUp(session.options, "plans", "show", id)}`,
      );
    }
    await sleep(POLL_MS, undefined, { signal: watch.pause.signal }).catch(() => {});
  }
}

export async function followPlans(
  session: Session,
  ids: string[],
  approval: Promise<unknown>,
): Promise<FollowedPlans> {
  if (ids.length === 0) return { results: [], wasInterrupted: false };
  const watch: Watch = { approval: "open", pause: new AbortController() };
  const onAnswer = (state: Watch["approval"]) => (): void => {
    watch.approval = state;
    watch.pause.abort();
  };
  approval.then(onAnswer("answered"), onAnswer("failed"));
  const onInterrupt = (): void => {
    if (watch.interruptedAt === undefined) note(STOPPING, "yellow");
    watch.interruptedAt ??= Date.now();
    watch.isAbandoned = Date.now() - watch.interruptedAt > SAME_PRESS_MS;
    watch.pause.abort();
  };
  process.on("SIGINT", onInterrupt);
  try {
    const results = [];
    for (const id of ids) {
      const plan = await untilEnded(session, id, watch);
      if (plan) results.push(resultOfPlan(plan));
    }
    return { results, wasInterrupted: watch.interruptedAt !== undefined };
  } finally {
    process.off("SIGINT", onInterrupt);
    setProgress(undefined);
  }
}
