import { v5, v7 } from "uuid";

const NAMESPACE = "6f1c1f0e-52b7-4b0c-9d55-0a3c8e7d41aa";

export const newId = (): string => v7();

/** The same name always gives the same UUID. */
export const idFromName = (name: string): string => v5(name.toWellFormed(), NAMESPACE);

/** A UUIDv7 that sorts after `previous`, even within one millisecond or when the clock went back. */
export function idAfter(previous: string | undefined): string {
  const id = v7();
  if (previous === undefined || id > previous) return id;
  const previousMs = Number.parseInt(previous.replace("-", "").slice(0, 12), 16);
  return v7({ msecs: previousMs + 1 });
}

/** It sorts before every id that was made from that time on. */
export const idBefore = (time: string): string => v7({ msecs: Date.parse(time) - 1 });

export const now = (): string => new Date().toISOString();

export const inSeconds = (seconds: number): string => new Date(Date.now() + seconds * 1000).toISOString();
