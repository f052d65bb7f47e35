import { decodeXML } from "entities/decode";
import { Parser } from "saxen";
import { LIMITS } from "../../shared/limits.ts";
import { DamagedFile } from "./zip.ts";

export type Attributes = Record<string, string | undefined>;

/** The parser's own decoder breaks characters past U+FFFF, which openpyxl writes as `&#128512;`. */
export const unescapeXml = (text: string): string => (text.includes("&") ? decodeXML(text) : text);

/** Tags have no namespace prefix. `text` is the text since the last opening tag. */
export interface Handlers {
  open?(tag: string, attributes: () => Attributes): void;
  close?(tag: string, text: string): void;
}

const local = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Yields after each piece of input, so that the caller can consume what the handlers have produced. */
export function* readXml(pieces: Iterable<string>, { open, close }: Handlers): Generator<void> {
  const parser = new Parser();
  let text = "";
  let sinceTag = 0;
  parser.on("openTag", (name, attributes) => {
    text = "";
    sinceTag = 0;
    open?.(local(name), () => attributes() || {});
  });
  parser.on("closeTag", (name) => close?.(local(name), text));
  parser.on("text", (raw) => {
    text += unescapeXml(raw);
  });
  parser.on("cdata", (raw) => {
    text += raw;
  });
  parser.on("error", () => {
    throw new DamagedFile();
  });
  for (const piece of pieces) {
    // The parser buffers an unfinished tag or text, so its length must be bounded.
    if (sinceTag > LIMITS.sqlValueBytes) throw new DamagedFile();
    sinceTag += piece.length;
    parser.write(piece);
    yield;
  }
}

export function readWhole(pieces: Iterable<string>, handlers: Handlers): void {
  for (const _ of readXml(pieces, handlers));
}
