import { z } from "zod";
import { ApprovalMode } from "./approvals.ts";
import { Id, JsonObject, Metadata, NodeId, Timestamp, Timezone, withDefault } from "./common.ts";
import { LIMITS } from "./limits.ts";
import { InputMessage } from "./messages.ts";

export const StreamMode = z.enum([
  "values",
  "updates",
  "messages",
  "messages-tuple",
  "tools",
  "custom",
  "events",
  "debug",
  "tasks",
  "checkpoints",
  "lifecycle",
]);
export type StreamMode = z.infer<typeof StreamMode>;

export const StreamModes = z.preprocess(
  (modes: StreamMode | StreamMode[]) => [modes].flat(),
  z.array(StreamMode).transform((modes) => [...new Set(modes)]),
);

export const RunStatus = z.enum(["pending", "running", "success", "error", "interrupted"]);
export type RunStatus = z.infer<typeof RunStatus>;

export const MultitaskStrategy = z.enum(["reject", "enqueue", "interrupt", "rollback"]);
export type MultitaskStrategy = z.infer<typeof MultitaskStrategy>;

export const CancelAction = z.enum(["interrupt", "rollback"]);
export type CancelAction = z.infer<typeof CancelAction>;

const asMessage = (value: unknown): unknown => {
  if (typeof value === "string") return { role: "user", content: value };
  return Array.isArray(value) ? { role: value[0], content: value[1] } : value;
};

/** The state that a client may write. One message, a bare string and `[role, content]` are shorthands. */
export const StateInput = z.looseObject({
  messages: z
    .preprocess(
      (value: InputMessage[] | InputMessage | string) => [value].flat().map(asMessage),
      z.array(InputMessage).max(LIMITS.inputMessages),
    )
    .nullish(),
});
export type StateInput = z.infer<typeof StateInput>;

export const Configurable = z.looseObject({
  approval: ApprovalMode.nullish(),
  instructions: z.string().max(8000).nullish().describe("Added to the agent's prompt"),
  board_id: Id.nullish().describe("The board to work on, which the thread then keeps"),
  focus_widget_id: NodeId.nullish().describe("The only widget that the run may edit"),
  enable_api_write: z.boolean().nullish().describe("Unlocks writes for this run. For admins"),
  timezone: Timezone.nullish().describe(
    "The zone that the agent tells the time in. Yours by default, or else UTC",
  ),
  checkpoint_id: Id.nullish(),
});

export const RunConfig = z
  .looseObject({ configurable: Configurable.nullish() })
  .refine((config) => Metadata.safeParse(config).success, "The config is larger than metadata may be");
export type RunConfig = z.infer<typeof RunConfig>;

export const ContextSettings = Configurable.refine(
  (context) => Metadata.safeParse(context).success,
  "The context is larger than metadata may be",
).describe("The same settings as `config.configurable`, over which it wins");

/** LangGraph's newer clients send as `context` what its older ones send as `config.configurable`. */
export function configWith(config: RunConfig, context: JsonObject | null | undefined): RunConfig {
  // An assistant's stored context may hold anything.
  const settings = Object.entries(context ?? {}).filter(
    ([name, value]) => value != null && Configurable.safeParse({ [name]: value }).success,
  );
  if (settings.length === 0) return config;
  return { ...config, configurable: { ...config.configurable, ...Object.fromEntries(settings) } };
}

export const CheckpointSelector = z.object({ checkpoint_id: Id.nullish() });

const NoBreakpoints = z
  .array(z.string(), 'Breakpoints are not supported. Set config.configurable.approval to "all"')
  .max(0, 'Breakpoints are not supported. Set config.configurable.approval to "all"')
  .nullish();

export const WebhookUrl = z
  .url({ protocol: /^https?$/, error: "Expected an http(s):// URL", abort: true })
  .max(2000)
  .refine((url) => !new URL(url).username, "Leave out any user name and password")
  .transform((url) => new URL(url).href);

const End = z.literal("__end__");

/** LangGraph's `Command` sends a list, which is empty unless it names somewhere to go. */
const Goto = z.union(
  [
    End,
    z
      .array(End)
      .max(1)
      .transform(([end]) => end),
  ],
  'Only "__end__", which dismisses an approval, is supported',
);

export const RunRequest = z
  .object({
    assistant_id: z
      .string()
      .max(200)
      .nullish()
      .describe('An agent or assistant. "auto", or none, keeps the binding or routes a new thread'),
    input: StateInput.nullish(),
    command: z
      .object({
        resume: JsonObject.nullish().describe("`{decisions}`, or the same under the interrupt's id"),
        goto: Goto.nullish(),
        update: StateInput.nullish(),
      })
      .nullish(),
    checkpoint: CheckpointSelector.nullish(),
    checkpoint_id: Id.nullish(),
    config: withDefault(RunConfig, {}),
    context: ContextSettings.nullish(),
    metadata: withDefault(Metadata, {}),
    stream_mode: withDefault(StreamModes, ["values"]),
    stream_subgraphs: withDefault(z.boolean(), false),
    multitask_strategy: withDefault(MultitaskStrategy, "enqueue"),
    on_disconnect: withDefault(z.enum(["cancel", "continue"]), "continue"),
    on_completion: withDefault(z.enum(["delete", "keep"]), "delete"),
    if_not_exists: withDefault(z.enum(["reject", "create"]), "reject"),
    webhook: WebhookUrl.nullish().describe("One of the team's webhooks, to be told of this run"),
    after_seconds: z.literal(0, "A run cannot be delayed. Schedule it with POST /runs/crons").nullish(),
    interrupt_before: NoBreakpoints,
    interrupt_after: NoBreakpoints,
  })
  .meta({ id: "RunRequest" });
export type RunRequest = z.infer<typeof RunRequest>;

export const RunFailure = z.object({ error: z.string(), message: z.string() });
export type RunFailure = z.infer<typeof RunFailure>;

export const Run = z
  .object({
    run_id: z.string(),
    thread_id: z.string(),
    assistant_id: z.string(),
    agent_id: z.string(),
    status: RunStatus,
    error: RunFailure.nullable(),
    metadata: JsonObject,
    multitask_strategy: MultitaskStrategy,
    kwargs: JsonObject,
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: "Run" });
export type Run = z.infer<typeof Run>;
