// What is known of one write before it is sent, and how to see afterwards what it did.

import type { WriteAction } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type { CheckedRequest } from "../../contract/descriptions.ts";
import type { ApiCall } from "../api-call.ts";
import type { Connection } from "../connection.ts";
import type { ServiceRequest } from "../http.ts";
import type { Reply } from "../integration.ts";

/** A write to the same service. Its `path` starts at the origin. */
export type Inverse = Pick<ApiCall, "method" | "path" | "body">;

export type TargetState =
  | { state: "found"; url: URL; value: unknown; etag: string | null }
  | { state: "absent" }
  | { state: "unreadable"; why: string };

export interface Write {
  request: ServiceRequest;
  /** From where the system is mounted. */
  path: string;
  body: unknown;
  checked: CheckedRequest | undefined;
  /** The fields that `body` lacks because an earlier reply of the plan is to give them. */
  pending?: string[];
  /** The writes to this service that a plan puts before this one, and has not sent yet. */
  earlier: Pick<Write, "request" | "path" | "body" | "pending">[];
  connection: Omit<Connection, "send">;
  /** Reads a URL, or a path from where the system is mounted. */
  read(where: URL | string): Promise<TargetState>;
  /** What the description says of another request. */
  check(call: Inverse): Promise<CheckedRequest | undefined>;
}

export interface Observed {
  /** In the same form as `before`. */
  state: unknown;
  /** The target as the service gives it. */
  whole?: unknown;
  /** Where it now is, if it is new or was renamed. */
  url?: URL;
  /** For a thing that had no name until it was made. */
  name?: string;
  /** Why the write has not taken effect yet, though the system has it in hand. */
  pending?: string;
  /** The reply showed the change and this read does not, so reads may lag behind writes. */
  mayLag?: boolean;
  /**
   * For an inverse whose states have another form, as when closing undoes opening: the fields that it must find, and
   * what it must leave in them.
   */
  inverseStates?: { before: JsonObject; after?: JsonObject };
}

export interface Prediction {
  action: WriteAction;
  /** A singular noun, such as "issue". */
  kind: string;
  /** What follows the kind, such as "#44, Fix the login". */
  name: string;
  /** Equal for two writes that touch the same thing. It is the request's path by default. */
  resource?: string;
  /** The names that it makes or takes away, by which a later write of a plan may refer to what it did. */
  names?: string[];
  /**
   * What the write can touch, less the fields that change by themselves, or `undefined` for a thing that does not
   * exist. The diff is between these two. A write and its inverse must give them the same form.
   */
  before: unknown;
  after: unknown;
  /** `before` is as `Write.earlier` will leave it, so all of it is held to the dry run. */
  allowsForEarlier?: boolean;
  /** The target as the service gives it. */
  whole?: unknown;
  /** Why the target could not be read. */
  unread?: string;
  /** Values outside the diff whose change is drift too. */
  reads?: JsonObject;
  /** What cannot be known, or what else an approver should hear. */
  unchecked?: string[];
  /** It has checked the body by the system's own rules, so the description's doubts are not shown. */
  hasCheckedBody?: boolean;
  /** Names a value that is only an id. */
  inWords?(field: string, value: unknown): string | undefined;
  /** What to send in place of the call's own request, as with a precondition. */
  request?: ServiceRequest;
  /** Whether a reply says that the precondition failed, so that nothing was changed. */
  isStale?(reply: Reply): boolean;
  /** Reads back. There is no reply if it was lost, and no result if nothing shows the target. */
  observe(reply: Reply | undefined): Promise<Observed | undefined>;
  /** `null` if that depends on the reply. */
  canUndo: boolean | null;
  /** Why it cannot be undone, or what an undo would not bring back. */
  undoNote?: string;
  /** The smallest write that turns what was observed back into `before`. */
  invert?(observed: Observed): Inverse | undefined;
  /** For an inverse that has to repeat whole values: its body, with all but these fields as they are now. */
  limitedTo?(fields: string[]): unknown;
}

interface Grounds {
  /** The target's present state. After a crash, it may show that the refused write has been made. */
  before?: unknown;
  /** No earlier write of the plan can put it right. */
  allowsForEarlier?: boolean;
  /** What the write was to do is so already. */
  isMoot?: boolean;
  /** Only numbers stand in its way, such as how many things use its target. */
  isOverCounts?: boolean;
}

/** The write would fail, or would not do what it says. */
export class Refusal extends ApiError {
  /** What is known of it all the same. An earlier write of a plan may yet make it work. */
  about?: Partial<Pick<Prediction, "action" | "kind" | "name" | "resource" | "names" | "canUndo">>;
  readonly grounds: Grounds;

  constructor(message: string, grounds: Grounds = {}) {
    super("invalid_request", message);
    this.grounds = grounds;
  }
}

export class Missing extends Refusal {
  constructor(what: string) {
    super(`${what} does not exist.`);
  }
}
