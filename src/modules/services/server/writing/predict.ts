import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { hideInText, holdsPlaceholder } from "../../../../shared/secrets/index.ts";
import { HIDDEN } from "../../../../shared/secrets/placeholder.ts";
import { clip } from "../../../../shared/text.ts";
import { mountedPath, mountOf } from "../address.ts";
import type { Connection } from "../connection.ts";
import { differences, isBlank, valueAt } from "../predicting/diff.ts";
import { predictGenerally } from "../predicting/general.ts";
import { type Prediction, Refusal, type TargetState, type Write } from "../predicting/prediction.ts";
import { parsed } from "../reading/content.ts";
import { errorMessageOf, failureOf, isWebPage } from "../reading/failures.ts";
import { type ResolvedCall, resolveCall } from "../resolve.ts";

const TARGET_CHARS = 200;

async function readTarget(connection: Connection, resolved: ResolvedCall, url: URL): Promise<TargetState> {
  const { service, integration } = resolved;
  const reply = await connection.read({ method: "GET", url }).catch((error: unknown) => {
    // A service that does not answer cannot take a write either.
    if (!isApiError(error) || error.code === "service_error") throw error;
    return error;
  });
  if (reply instanceof ApiError) return { state: "unreadable", why: reply.message };
  if (reply.status === 429) throw new ApiError("service_error", errorMessageOf(service.name, reply));
  if (reply.status === 404 || reply.status === 410) return { state: "absent" };
  if (!reply.ok) return { state: "unreadable", why: `It answered HTTP ${reply.status}.` };
  const whole = parsed(service.url, reply);
  const why = failureOf(service.name, whole, integration, isWebPage(reply));
  if (why) return { state: "unreadable", why };
  return { state: "found", url: reply.url, value: whole.content, etag: reply.headers.get("etag") };
}

export const writeOf = ({ service, request, body, pending }: ResolvedCall): Write["earlier"][number] => ({
  request,
  body,
  pending,
  path: mountedPath(service.url, request.url),
});

/** Asks the service's integration what a write would do, or else the general rules. */
export async function predict(
  workspace: Workspace,
  connection: Connection,
  resolved: ResolvedCall,
  earlier: Write["earlier"] = [],
): Promise<Prediction> {
  const { service, integration, checked } = resolved;
  const write: Write = {
    ...writeOf(resolved),
    checked,
    earlier,
    connection,
    read: (where) =>
      readTarget(connection, resolved, where instanceof URL ? where : new URL(mountOf(service.url) + where)),
    check: (call) =>
      resolveCall(workspace, service, { service: service.name, ...call }).then(
        (other) => other.checked,
        (error: unknown) => {
          if (!isApiError(error)) throw error;
          return { path: call.path, methods: [], problems: [error.message], doubts: [] };
        },
      ),
  };
  const prediction = (await integration?.predict?.(write)) ?? (await predictGenerally(write));
  if (holdsPlaceholder(prediction.request?.body))
    throw new Refusal(
      `It would write "${HIDDEN}", which stands for a hidden secret, such as the service's own.`,
    );
  return prediction;
}

export const targetOf = ({ kind, name }: Pick<Prediction, "kind" | "name">): string =>
  clip(hideInText(`${kind} ${name}`.trim()), TARGET_CHARS);

/** Leaves out the empty fields of a thing that is made or deleted, unless the request names them. */
export const withoutBlanks = (diff: FieldChange[], { action }: Prediction, body: unknown): FieldChange[] =>
  action === "create" || action === "delete"
    ? diff.filter(
        ({ field, before, after }) =>
          !isBlank(before) || !isBlank(after) || valueAt(body, field) !== undefined,
      )
    : diff;

export const predictedDiff = ({ before, after }: Prediction): FieldChange[] => differences(before, after);
