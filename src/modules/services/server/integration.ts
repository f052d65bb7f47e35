// What an integration can tell the general machinery about one kind of system. docs/adding-an-integration.md is the
// guide. Every path here starts where the system is mounted, such as `/api/v1/query`, whatever the service's URL is.

import type { Workspace } from "../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../shared/common.ts";
import type { ReferenceQuery } from "../contract/descriptions.ts";
import type { AuthType, ServiceStatus } from "../contract/services.ts";
import type { ServiceReply, ServiceRequest } from "./http.ts";
import type { Fill } from "./placeholders.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import type { Prediction, Write } from "./predicting/prediction.ts";

/** A call before its body is encoded. */
export interface Draft {
  method: string;
  url: URL;
  path: string;
  body: unknown;
  headers?: Record<string, string>;
  /** The media type to send the body in, if not the described one. */
  contentType?: string;
}

export interface Reply extends ServiceReply {
  path: string;
  /** Parsed JSON, CSV as records, or else the text. */
  content: unknown;
  /** What asked for this page, for a system whose next page needs another body. */
  request?: ServiceRequest;
}

interface Remarks {
  /** More fields for the tool's result, such as a summary. Only the first page's are used. */
  extra?: JsonObject;
  warnings?: string[];
}

export interface List extends Remarks {
  /** One for each row of the handle. `{site: {name}}` becomes the column `site.name`. */
  items: unknown[];
  /** What the model is shown in place of the items, in the same order. */
  shown?: unknown[];
  /** Columns that come first, and are there even if no row is. */
  columns?: string[];
}

export interface Single extends Remarks {
  /** One thing. Text becomes a row for each line. */
  value: unknown;
  items?: undefined;
}

/** What a reply shows about the rows beyond it. */
export type Paging = {
  total?: number;
  /** Why the result is unproven even if its last page is reached. */
  doubt?: string;
} & (
  | { state: "last" }
  /** `next` has changes to the request, to try in turn. After `maybe`, an empty page proves the end. */
  | {
      state: "more" | "maybe";
      next: Partial<ServiceRequest>[];
      /** The system is known to honour `next`, so a row with no id that equals an earlier one is no repeat. */
      isTrusted?: boolean;
    }
  /** Rows are known to be missing, or nothing shows that none is. `because` is for the model. */
  | { state: "cut" | "unproven"; because: string }
);

export interface Progress {
  /** The rows in this reply. */
  size: number;
  /** These two count this reply too. */
  rowsSoFar: number;
  pagesSoFar: number;
}

/** For an integration's own requests. Both readers throw for a path outside the service's URL. */
export interface Access {
  workspace: Workspace;
  service: ServiceRow;
  get(path: string): Promise<Reply>;
  getAnonymously(path: string): Promise<Reply>;
}

/** The names of parameters. The times are sent as ISO 8601, and the step as seconds. */
export interface RangeParams {
  from: string;
  to: string;
  step?: string;
}

export type Verdict = Pick<ServiceStatus, "state" | "message" | "http_status">;

export interface Integration {
  /** Matches a service's name or its description's title. A database has none, and is known by its URL. */
  recognisedBy?: RegExp;
  /** Other services are often named after it, so a name that only resembles its own is checked with `probe`. */
  hasLookalikes?: boolean;
  /** The one host of a system that nobody else runs. */
  host?: string;
  /** How to tell the system by a reply, when neither its name nor a description does. */
  signature?: { path: string; matches(reply: Reply): boolean };
  authFor?(secret: string): AuthType;
  /** Proves that the system answers and takes the credentials. `probeAt` does for most. */
  probe?(access: Access): Promise<Verdict>;

  /** Where the system publishes its description. */
  specPaths?: string[];
  /** The `Accept` header to ask for it with, if not the usual one. */
  specType?: string;
  /** What the system takes though its description lacks it, and so is not checked against that. */
  undescribed?: {
    paths?: RegExp;
    params?: RegExp;
    calls?(method: string, path: string, body: unknown): boolean;
  };
  /** A short OpenAPI document of our own. It need not have every operation. */
  reference?: JsonObject;
  /** Markdown on what this one service holds, to go before the reference. Viewers do not get it. */
  search?(query: ReferenceQuery, access: Access): Promise<string | undefined>;
  /** What an agent should know, in a few hundred tokens. It is offered once such a service is registered. */
  skill?: { description: string; instructions: string; tools?: string[] };

  /** Why a request is never sent, as a read or as a write. */
  refusal?(request: ServiceRequest, path: string): string | undefined;
  /** Described paths that are always refused, and so are left out of a search by words. */
  unlisted?: RegExp;
  /** Whether a POST only reads. */
  postReads?(request: ServiceRequest, path: string, service: ServiceRow): boolean;
  /**
   * Completes a call: defaults, headers, relative times. A write is prepared again when it is sent, with the same
   * `now`, and must come out the same.
   */
  prepare?(draft: Draft, context: { now: number; service: ServiceRow; pageSize: number }): Draft;
  /** The parameters by which a path takes a board's time range. */
  rangeParams?(path: string): RangeParams | undefined;
  /** Puts a board's values in a parameter that holds a query, or leaves it to the general rules. */
  fill?: Fill;

  /** The error inside a reply whose status says success. */
  failure?(reply: Reply): string | undefined;
  /** Decodes a reply before its secrets are hidden, or gives `undefined` to leave it as it is. */
  content?(reply: Reply): unknown;
  /** A reply, with its secrets hidden, as rows or as one thing. `undefined` leaves it to the general rules. */
  rows?(reply: Reply): List | Single | undefined;
  /** Gets the reply as it came, since a cursor can look like a secret. `undefined` leaves it to the general rules. */
  page?(reply: Reply, progress: Progress): Paging | undefined;
  /** A change that asks for fewer rows from the same place, to try after a reply that was too large. */
  smaller?(request: ServiceRequest, path: string): Partial<ServiceRequest> | undefined;

  /** What an approver should know of a write to this path. */
  caution?(path: string): string | undefined;
  /**
   * Says what a write would do, how to read it back and how to undo it, or leaves it to the general rules. It is
   * called for the review, and again just before the write is sent.
   */
  predict?(write: Write): Promise<Prediction | undefined>;
  /**
   * What to use in place of `predict` for the review of a write whose path has a stand-in for a value from the reply
   * to `maker`, which is one of `Write.earlier`. Without it, such a write is shown as it is sent.
   */
  predictorAhead?(write: Write["earlier"][number], maker: Write["earlier"][number]): Integration["predict"];
}
