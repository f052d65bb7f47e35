// Tries a model as an agent would use it: it is offered a tool, calls it, and is sent the result.

import { isApiError } from "../../shared/errors.ts";
import type { AiMessage, Message } from "../../shared/messages.ts";
import type { ModelProbe, ModelTrial } from "../../shared/provider.ts";
import { hasRole } from "../../shared/tenants.ts";
import { humanMessage, toolMessage } from "../engine/messages.ts";
import { askWindow } from "../models/ask-window.ts";
import { callModel, outcomeOf } from "../models/call.ts";
import { sourceOf } from "../models/config.ts";
import { fromReply } from "../models/stored.ts";
import { type ContextWindow, remedyFor, windowOf } from "../models/window.ts";
import type { Actor } from "../platform/actor.ts";
import type { Env } from "../platform/env.ts";
import { newId } from "../platform/ids.ts";
import { publicError } from "../platform/log.ts";
import { quoteFor } from "./model-calls.ts";
import { tenantStub } from "./object.ts";
import { settlementOf } from "./records.ts";
import { type ReachableModel, teamModel } from "./team-model.ts";

const TOOL = {
  name: "get_status",
  description: "Get the status of a device.",
  parameters: {
    type: "object",
    properties: { device: { type: "string", description: "Its name" } },
    required: ["device"],
  },
};

const SYSTEM = "This is a connection test. Use the tool, and answer in a few words.";
const QUESTION = "Call get_status for the device R1.";

const INPUT_TOKENS = 300;
/** Room for a model that thinks first. */
const OUTPUT_TOKENS = 2048;
const TIMEOUT_MS = 90_000;

/** Core's prompt and tools, a result of some size, and an answer. */
const AMPLE_WINDOW = 8000;

interface Trial extends ReachableModel {
  env: Env;
  actor: Actor;
  byok: boolean;
}

/** One call, paid for and recorded like any other. It gives nothing if the credits do not cover a useful one. */
async function ask(
  { env, actor, byok, send, ...trial }: Trial,
  messages: Message[],
): Promise<AiMessage | undefined> {
  const tenant = tenantStub(env, actor.tenantId);
  const config = { ...trial.config, maxOutputTokens: Math.min(trial.config.maxOutputTokens, OUTPUT_TOKENS) };
  const call = { id: newId(), origin: actor, config, byok };
  const request = { spender: actor, attempt: 1, platform: quoteFor(call, INPUT_TOKENS), impatient: true };
  const permit = byok ? undefined : await tenant.permitCall(request);
  if (permit && permit.kind !== "held") return undefined;

  const { maxOutputTokens } = permit ?? config;
  const prompt = { system: SYSTEM, messages, tools: [TOOL], inputTokens: INPUT_TOKENS, maxOutputTokens };
  const made = await callModel(config, send, {
    ...prompt,
    signal: new AbortController().signal,
    onDelta() {},
  });
  await tenant.settleCall(settlementOf(call, made.usage, outcomeOf(made)));
  if (made.failure !== undefined) throw made.failure;
  return { id: newId(), ...fromReply(made.reply, made.usage, config) };
}

async function converse(trial: Trial): Promise<ModelTrial> {
  const { model } = trial.config;
  const question = humanMessage(QUESTION);
  const request = await ask(trial, [question]);
  if (request && !request.tool_calls.some(({ name, invalid_args }) => name === TOOL.name && !invalid_args))
    return {
      outcome: "no_call",
      message: `${model} answered, but did not call the tool that it was asked to. Agents need a model, and a server, that can call tools.`,
    };
  const results =
    request?.tool_calls.map((call) => toolMessage(call, { status: "success", state: "up" })) ?? [];
  if (request && (await ask(trial, [question, request, ...results])))
    return { outcome: "called", message: `${model} called a tool and took its result.` };
  return {
    outcome: "untried",
    message: `${model} was not tried, since other calls hold the team's credits.`,
  };
}

export async function tryModel(trial: Trial): Promise<ModelTrial> {
  const config = { ...trial.config, silenceMs: Math.min(trial.config.silenceMs, TIMEOUT_MS) };
  try {
    return await converse({ ...trial, config });
  } catch (error) {
    const { message } = publicError(error, { tenant_id: trial.actor.tenantId });
    const isUnpaid = isApiError(error) && error.status === 402;
    return isUnpaid
      ? { outcome: "untried", message: `${config.model} was not tried. ${message}` }
      : { outcome: "failed", message };
  }
}

export function smallWindow(window: ContextWindow): ModelProbe["smallWindow"] {
  if (window.contextTokens >= AMPLE_WINDOW) return undefined;
  return {
    message: `Its context window is only ${window.contextTokens.toLocaleString("en")} tokens, and an agent's prompt takes up to 3,000.`,
    fix: remedyFor(window) ?? "Give it a larger context, or choose another model.",
  };
}

/** Gives nothing if the team has no model. Whatever was known of the window is learned afresh. */
export async function probeModel(env: Env, actor: Actor): Promise<ModelProbe | undefined> {
  const tenant = tenantStub(env, actor.tenantId);
  const profile = await tenant.readProfile();
  const model = teamModel(env, profile);
  if (!model) return undefined;
  const { config } = model;
  const isOwnKey = profile.provider !== null;
  if (!hasRole(actor.role, "member"))
    return {
      isOwnKey,
      outcome: "untried",
      message: `${config.model} was not tried, since a viewer cannot call it.`,
    };

  const trial = await tryModel({ ...model, env, actor, byok: isOwnKey });
  if (trial.outcome !== "called") return { ...trial, isOwnKey };
  const stated = await askWindow(model);
  const learned = await tenant.noteModelWindow({
    source: sourceOf(config),
    askedAt: Date.now(),
    stated,
    overflow: undefined,
  });
  return { ...trial, isOwnKey, smallWindow: smallWindow(windowOf(config, learned)) };
}
