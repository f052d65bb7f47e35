import { once } from "es-toolkit";
import { DEFAULT_AGENT } from "../../shared/agents.ts";
import { ApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { AiMessage, Message, ToolCall, ToolMessage } from "../../shared/messages.ts";
import { newCallId } from "../models/reply.ts";
import { newId } from "../platform/ids.ts";
import { type Agent, helpersOf, skillsOf, withInstructions } from "./agents.ts";
import { withBriefings } from "./briefings.ts";
import { conversationOf } from "./conversation.ts";
import { directCall } from "./direct-call.ts";
import { passGate, SubAgentFailure } from "./gate.ts";
import { callKey, humanMessage, nextStep, toolMessage } from "./messages.ts";
import { askModel } from "./model-step.ts";
import { withNotes } from "./notes.ts";
import { usableTools } from "./offered-tools.ts";
import { withOmitted } from "./omitted-calls.ts";
import { withUserWords } from "./recap.ts";
import { withRemoteTools } from "./remote-tools.ts";
import { REPEATS_TO_WARN, repeatCount } from "./repetition.ts";
import { AwaitingApproval, type RunContext, type Scope } from "./run.ts";
import type { Tool, ToolContext } from "./tool.ts";
import { visibleMessages } from "./visible-context.ts";

/**
 * Takes a conversation from wherever it stands to the agent's answer, and returns the last message.
 * Throws `AwaitingApproval` to pause; calling it again after the decisions are in the journal goes on.
 */
export async function runAgent(run: RunContext, given: Scope): Promise<Message | undefined> {
  let scope = given;
  const transcript = run.transcript(scope);
  async function reply(): Promise<AiMessage> {
    scope = await withBriefings(run, scope);
    return askModel(await withRemoteTools(run, scope, []), scope);
  }
  for (;;) {
    run.signal.throwIfAborted();
    const step = nextStep(transcript.newestFirst());
    if (step.name === "end") return step.last;
    const added =
      step.name === "tools"
        ? await runCalls(await withRemoteTools(run, scope, step.request.tool_calls), scope, step.request)
        : [callsBeforeModel(run, scope, step.last) ?? (await reply())];
    // What the model had written when the run was stopped is kept. A sub-agent may have outlived its run.
    if (step.name === "tools" || scope.path.length > 0) run.signal.throwIfAborted();
    transcript.append(added);
  }
}

/** The calls that come before any model call: a person's direct call, or else the modules' prefetches. */
function callsBeforeModel(run: RunContext, scope: Scope, last: Message): AiMessage | undefined {
  if (last.type !== "human") return undefined;
  const isFromPerson = scope.path.length === 0;
  const command = isFromPerson ? directCall(run.toolkit, last) : undefined;
  const tool_calls = command
    ? [command]
    : run.toolkit
        .prefetch(isFromPerson ? last.content : undefined, run.view)
        .map((request): ToolCall => ({ type: "tool_call", id: newCallId(), ...request }));
  if (tool_calls.length === 0) return undefined;
  const response_metadata = {
    agent_id: scope.agent.id,
    run_id: run.id,
    ...(command ? { direct: true } : { unasked: true }),
  };
  return { type: "ai", id: newId(), content: "", tool_calls, additional_kwargs: {}, response_metadata };
}

/** Runs a step's calls side by side, and returns their results in the order of the calls. */
async function runCalls(run: RunContext, scope: Scope, request: AiMessage): Promise<ToolMessage[]> {
  const resolveTool = toolResolver(run, scope, request);
  let earlier: Promise<unknown> = Promise.resolve();
  const outcomes = await Promise.allSettled(
    request.tool_calls.map(async (call, index) => {
      const key = callKey(request, call);
      const context = toolContext(run, scope, key, call, request.response_metadata.direct ?? false);
      const resolve = (): Tool => resolveTool(call, index);
      const pass = async (): Promise<ToolMessage> => {
        const outcome = await passGate(run, scope, { key, call, context, resolve });
        return toolMessage(call, outcome.result, outcome);
      };
      const tool = run.tools.get(call.name);
      if (!tool?.isSequential) return pass();
      // A read that follows a change must see it, so it waits for the change's approval too.
      const waits = tool.effect === "read" && run.approval !== "all";
      const passing = earlier.then(pass, (error: unknown) =>
        waits && error instanceof AwaitingApproval ? Promise.reject(new AwaitingApproval([])) : pass(),
      );
      earlier = passing;
      return passing;
    }),
  );

  const errors = outcomes.flatMap((outcome): unknown[] =>
    outcome.status === "rejected" ? [outcome.reason] : [],
  );
  const failure = errors.find((error) => !(error instanceof AwaitingApproval));
  if (failure) throw failure instanceof SubAgentFailure ? failure.cause : failure;
  const waiting = errors.filter((error) => error instanceof AwaitingApproval);
  const results = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  if (waiting.length === 0) return results;
  const calls = waiting.flatMap((each) => each.calls);
  throw new AwaitingApproval(await withOmitted(run, request, calls));
}

/** A person may call any tool by name. A model gets only its agent's, and those of the skills that it loaded. */
function toolResolver(
  run: RunContext,
  scope: Scope,
  request: AiMessage,
): (call: ToolCall, index: number) => Tool {
  const direct = request.response_metadata.direct || request.response_metadata.unasked;
  const seen = once(() => (direct ? [] : visibleMessages(run, scope)));
  const repeating = once(() => repeatCount(seen()) >= REPEATS_TO_WARN);
  return ({ name }, index) => {
    if (index >= LIMITS.callsPerStep) {
      throw new ApiError(
        "invalid_request",
        `Not run: one step may make ${LIMITS.callsPerStep} calls at most.`,
      );
    }
    if (repeating()) {
      throw new ApiError(
        "model_repeating",
        "Not run: you have already made this exact call twice. Use the results you have, try something else, or tell the user what is in the way.",
      );
    }
    const tools = direct ? [...run.tools.values()] : usableTools(run, scope, seen());
    const tool = tools.find((candidate) => candidate.name === name);
    if (tool) return tool;
    const skill = skillsOf(run.catalog, scope.agent).find((candidate) => candidate.tools.includes(name));
    const advice = skill
      ? `Call load_skill with "${skill.name}" first.`
      : `The tools are: ${tools.map((known) => known.name).join(", ")}.`;
    throw new ApiError("not_found", `Unknown tool "${name}". ${advice}`);
  };
}

function toolContext(
  run: RunContext,
  scope: Scope,
  key: string,
  call: ToolCall,
  isDirect: boolean,
): ToolContext {
  const delegate = async (agent: Agent, task: string): Promise<Message | undefined> => {
    // Core carries on the user's own request, so it is bound by the same instructions.
    const briefed = agent.id === DEFAULT_AGENT ? withInstructions(agent, run.instructions) : agent;
    const inner: Scope = { agent: briefed, key, path: [...scope.path, call.id] };
    const transcript = run.transcript(inner);
    const [resumed] = transcript.newestFirst();
    const hasRecap = isDirect || agent.id === DEFAULT_AGENT;
    if (!resumed) {
      const turn = await withNotes(run, run.turn, task);
      run.signal.throwIfAborted();
      transcript.append([humanMessage(hasRecap ? task : withUserWords(run, scope, task), turn)]);
    }
    try {
      return await runAgent(run, inner);
    } catch (error) {
      throw error instanceof AwaitingApproval ? error : new SubAgentFailure(agent.id, { cause: error });
    }
  };
  return {
    ...run.workspace,
    isDirect,
    runId: run.id,
    agent: scope.agent,
    catalog: run.catalog,
    toolkit: run.toolkit,
    signal: run.signal,
    view: run.view,
    threads: run.threads,
    conversation: conversationOf(run, scope),
    helpers: () => helpersOf(run.catalog, scope.agent, scope.path.length),
    delegate,
  };
}
