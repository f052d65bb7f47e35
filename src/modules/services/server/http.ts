import { parseJsonObject } from "../../../core/platform/json.ts";

export interface ServiceRequest {
  method: string;
  url: URL;
  headers?: Record<string, string>;
  body?: string;
  maxBytes?: number;
}

export interface ServiceReply {
  /** Where it came from, after any redirects. */
  url: URL;
  status: number;
  ok: boolean;
  headers: Headers;
  text: string;
}

export const FORM = "application/x-www-form-urlencoded";

export function withParam(url: URL, name: string, value: unknown): URL {
  const next = new URL(url);
  next.searchParams.set(name, String(value));
  return next;
}

/** Every value that a server might take for a parameter. Some also split a query at `;`, and read a form beside it. */
export function valuesOf({ url, body = "" }: ServiceRequest, name: string): string[] {
  const forms = [url.search, url.search.replaceAll(";", "&"), body];
  const inJson = parseJsonObject(body.replace(/^\s*(\[.*\])\s*$/s, '{"batch":$1}'));
  const documents = [inJson?.batch ?? inJson ?? []].flat().map((each) => Object(each)[name]);
  return [
    ...forms.flatMap((form) => new URLSearchParams(form).getAll(name)),
    ...documents.filter(Boolean).map(String),
  ];
}
