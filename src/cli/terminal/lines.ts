import { note } from "./output.ts";

export interface Line {
  text: string;
  style: "bold" | "none" | "dim" | "yellow" | "red" | "green";
}

/** Leaves out whatever is not text, so that a line can be given as `condition && text`. */
export const lines = (style: Line["style"], ...texts: (string | false | null | undefined)[]): Line[] =>
  texts.flatMap((text) => (typeof text === "string" ? { text, style } : []));

export const indented = (all: Line[]): Line[] =>
  all.map(({ text, style }) => ({ text: text && `  ${text}`, style }));

export const joinLines = (all: Line[]): string => all.map(({ text }) => text).join("\n");

export function noteLines(all: Line[]): void {
  for (const { text, style } of all) note(text, style);
}
