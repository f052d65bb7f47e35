import { z } from "zod";
import { Interrupt } from "./approvals.ts";
import { Id, JsonObject, limit, Metadata, offset, Timestamp, withDefault } from "./common.ts";
import { LIMITS } from "./limits.ts";
import { Message } from "./messages.ts";
import { CheckpointSelector, RunFailure, StateInput } from "./runs.ts";
import { Summary } from "./summaries.ts";

export const ThreadStatus = z.enum(["idle", "busy", "interrupted", "error"]);
export type ThreadStatus = z.infer<typeof ThreadStatus>;

export const Values = z
  .object({ messages: z.array(Message).optional(), summary: Summary.optional() })
  .meta({ id: "Values" });
export type Values = z.infer<typeof Values>;

export const Thread = z
  .object({
    thread_id: z.string(),
    user_id: z.string().describe("Whose thread it is"),
    shared: z.boolean().describe("Everyone in the tenant can read it"),
    status: ThreadStatus,
    metadata: JsonObject.describe("`graph_id` is the bound agent; `title` comes from the first message"),
    config: JsonObject,
    values: Values,
    interrupts: z.record(z.string(), z.array(Interrupt)),
    created_at: Timestamp,
    updated_at: Timestamp,
    state_updated_at: Timestamp,
    snippet: z
      .string()
      .optional()
      .describe("In a search by `query`: the words around it, if a message has it"),
  })
  .meta({ id: "Thread" });
export type Thread = z.infer<typeof Thread>;

export const NewThread = z.object({
  thread_id: Id.nullish(),
  metadata: withDefault(Metadata, {}),
  if_exists: withDefault(z.enum(["raise", "do_nothing"]), "raise"),
  supersteps: z
    .array(z.object({ updates: z.array(z.object({ values: StateInput.nullish() })) }))
    .nullish()
    .describe("Messages that the thread starts with"),
  ttl: z.null("Threads do not expire, so ttl is not supported").optional(),
});

export const ThreadFilter = z.object({
  scope: withDefault(z.enum(["mine", "shared"]), "mine").describe(
    "`shared` lists what teammates have shared",
  ),
  metadata: JsonObject.nullish(),
  status: ThreadStatus.nullish(),
  ids: z.array(Id).max(LIMITS.pageItems).nullish(),
  query: z
    .string()
    .max(LIMITS.searchChars)
    .nullish()
    .describe("Text that the title or a message contains, in any letter case"),
  values: JsonObject.refine(
    (filter) => Object.keys(filter).length === 0,
    "Searching by values is not supported; search by metadata",
  ).nullish(),
});
export type ThreadFilter = z.infer<typeof ThreadFilter>;

export const ThreadSearch = ThreadFilter.extend({
  limit: limit(10),
  offset,
  sort_by: withDefault(
    z.enum(["thread_id", "status", "created_at", "updated_at", "state_updated_at"]),
    "created_at",
  ),
  sort_order: withDefault(z.enum(["asc", "desc"]), "desc"),
  select: z.array(z.string()).nullish().describe("Leave out `values` and `interrupts` for a faster list"),
});
export type ThreadSearch = z.infer<typeof ThreadSearch>;

export const CheckpointRef = z
  .object({
    thread_id: z.string(),
    checkpoint_ns: z.string(),
    checkpoint_id: z.string(),
    checkpoint_map: z.null(),
  })
  .meta({ id: "Checkpoint" });
export type CheckpointRef = z.infer<typeof CheckpointRef>;

export const ThreadState = z
  .object({
    values: Values,
    next: z.array(z.string()),
    tasks: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        error: z.string().nullable(),
        interrupts: z.array(Interrupt),
        state: z.null().describe("For a subgraph, and there are none"),
        checkpoint: z.null(),
      }),
    ),
    interrupts: z.array(Interrupt),
    metadata: JsonObject,
    created_at: Timestamp.nullable(),
    checkpoint: CheckpointRef.nullable(),
    parent_checkpoint: CheckpointRef.nullable(),
  })
  .meta({ id: "ThreadState" });
export type ThreadState = z.infer<typeof ThreadState>;

export const StateUpdate = z.object({
  values: StateInput.nullish(),
  checkpoint: CheckpointSelector.nullish(),
  checkpoint_id: Id.nullish(),
});

export const HistoryQuery = z.object({
  limit: limit(10),
  before: z
    .union([
      Id,
      z
        .object({ configurable: z.object({ checkpoint_id: Id }) })
        .transform((c) => c.configurable.checkpoint_id),
      z.object({ checkpoint_id: Id }).transform((checkpoint) => checkpoint.checkpoint_id),
    ])
    .nullish(),
  checkpoint: CheckpointSelector.nullish(),
  metadata: JsonObject.nullish(),
});
export type HistoryQuery = z.infer<typeof HistoryQuery>;

export const ThreadParams = z.object({ thread_id: Id });

export const RunParams = ThreadParams.extend({ run_id: Id });

/** What waiting for a run gives. */
export const RunValues = Values.extend({
  __interrupt__: z.array(Interrupt).optional().describe("Present when the run waits for an approval"),
  __error__: RunFailure.optional().describe("Present when the run failed"),
}).meta({ id: "RunValues" });
export type RunValues = z.infer<typeof RunValues>;
