import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { JsonObject } from "../../../src/shared/common.ts";

// A client can put anything in a thread's tool messages, so no field is taken on trust.

export const idIn = (value: unknown): string | undefined =>
  typeof value === "string" && /^[\w-]+$/.test(value) ? value : undefined;

export const textIn = (value: unknown): string => (typeof value === "string" ? value : "");

export const objectsIn = (...values: unknown[]): JsonObject[] =>
  values.flat().filter((value): value is JsonObject => value instanceof Object);

/** A result's warnings and notes, and its reason for being incomplete. */
export function Caveats({ result }: { result: JsonObject }): ReactNode {
  const { incomplete_because, warning, warnings, note } = result;
  const texts = new Set([incomplete_because, warning, warnings, note].flat().map(textIn).filter(Boolean));
  return [...texts].map((text) => (
    <p key={text} className="wrap-anywhere flex gap-2 text-caution">
      <TriangleAlert className="mt-0.5" />
      {text}
    </p>
  ));
}
