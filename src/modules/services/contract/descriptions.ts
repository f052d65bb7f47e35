// What the sandbox worker does with an API's OpenAPI or Swagger document.

import type { JsonObject } from "../../../shared/common.ts";

interface DescriptionFacts {
  title: string;
  version: string;
  operations: number;
}

/** A document is compiled once, and the API worker keeps the result. */
export type Compiled =
  | ({ status: "compiled"; size: number; bytes: ReadableStream<Uint8Array> } & DescriptionFacts)
  | { status: "refused"; kind: "invalid" | "too_large"; message: string };

/** The sandbox caches a compiled description by `key`. `bytes` is sent only after it answers `needs_bytes`. */
export interface DescriptionRef {
  key: string;
  bytes?: ReadableStream<Uint8Array>;
  /** In place of `bytes`: a short document of our own, not yet compiled. */
  document?: JsonObject;
}

export type Consulted<T> = { status: "answered"; answer: T } | { status: "needs_bytes" };

export interface ReferenceQuery {
  /** Words, a path, or a method and a path. Empty for an overview. */
  query: string;
  /** From 1. */
  page: number;
  /** Paths that a search by words leaves out. */
  unlisted?: RegExp;
}

export interface RequestToCheck {
  /** The path of the registered URL, with no trailing slash. It may be empty. */
  basePath: string;
  /** In capitals. */
  method: string;
  /** As the caller wrote it: percent-encoded, with a leading slash and no query. */
  path: string;
  params: Record<string, string[]>;
  body?: unknown;
}

/** How a list or an object is written in a query or a form. With no style, a list repeats the name. */
export type ParameterStyle =
  | { kind: "joined"; separator: string }
  /** An object's fields go as `name[field]`, under their own names, or as one JSON text. */
  | { kind: "brackets" | "exploded" | "json" };

export interface DescribedPaging {
  /** The parameter that says where a page starts, with its value for the first page. */
  counter?: { name: string; counts: "rows" | "pages"; start?: number };
  size?: { name: string; default?: number; maximum?: number };
  cursors: string[];
  /** Nothing in the operation could page or bound its list. */
  isUnpaged: boolean;
}

export interface OperationFacts {
  /** Such as `PATCH /api/dcim/devices/{id}/`. */
  name: string;
  summary: string;
  paging: DescribedPaging;
  queryStyles: Record<string, ParameterStyle>;
  formStyles: Record<string, ParameterStyle>;
  /** False too if the description does not say. */
  repliesJson: boolean;
  /** The media type to send a body in, JSON if the operation takes it. */
  contentType?: string;
  /** The fields that a body, or each item of a list body, may set. Absent if the description does not say. */
  writableFields?: string[];
}

export interface CheckedRequest {
  /** The whole path to send to, from the origin. It always lies under `basePath`. */
  path: string;
  /** The methods that the description has for that path. */
  methods: string[];
  /** Absent when the description has no such method and path. */
  operation?: OperationFacts;
  /** How the request violates the description, worded so that a model can correct it. */
  problems: string[];
  /** What the description does not mention or could not be checked, such as an unknown field or filter. */
  doubts: string[];
  /** The types that were expected in place of a wrong one, by the value's place, such as `body.tags[0]`. */
  mistyped?: Record<string, string[]>;
}

export interface DescriptionJobs {
  compileDescription(document: ReadableStream<Uint8Array>): Promise<Compiled>;
  /** A few KB of markdown. */
  searchReference(description: DescriptionRef, query: ReferenceQuery): Promise<Consulted<string>>;
  /** Every operation, as one line each. */
  outline(description: DescriptionRef): Promise<Consulted<string[]>>;
  checkRequest(description: DescriptionRef, request: RequestToCheck): Promise<Consulted<CheckedRequest>>;
  /** The whole paths of a few GETs that take no argument, to try the credentials on. */
  plainReads(description: DescriptionRef, basePath: string): Promise<Consulted<string[]>>;
}

declare module "../../../shared/jobs.ts" {
  interface Jobs extends DescriptionJobs {}
}
