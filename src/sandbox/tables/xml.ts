import { LIMITS } from "../../api/limits.ts";
import { damaged } from "./zip.ts";

// A workbook's XML is flat and written by programs, so patterns read it, and far faster than a parser would.

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Undoes XML's escapes, and the `_x000D_` that Excel writes for a control character. */
export function unescapeXml(text: string): string {
  if (!/[&_<]/.test(text)) return text;
  return text.replace(
    /<!\[CDATA\[(.*?)\]\]>|&#(x?\w+);|&(\w+);|_x([\dA-Fa-f]{4})_/gs,
    (all, raw, code, name, hex) => {
      if (code) return Number(`0${code}`) <= 0x10ffff ? String.fromCodePoint(Number(`0${code}`)) : all;
      return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (raw ?? ENTITIES[name] ?? all);
    },
  );
}

/** Matches an element with any prefix, and captures its attributes and its content. */
export const element = (tag: string): RegExp =>
  new RegExp(`<(?:\\w+:)?${tag}(\\s[^>]*|/)?>(?:(?<=/>)|(.*?)</(?:\\w+:)?${tag}>)`, "gs");

export function attribute(name: string): (attributes: string | undefined) => string | undefined {
  const pattern = new RegExp(`[\\s:]${name}=(?:"([^"]*)"|'([^']*)')`);
  return (attributes = "") => {
    const match = pattern.exec(attributes);
    return match?.[1] ?? match?.[2];
  };
}

/** Each `tag` element of a text that arrives in pieces. */
export function* elementsOf(pieces: Iterable<string>, tag: string): Generator<RegExpExecArray> {
  const pattern = element(tag);
  const opening = new RegExp(`<(?:\\w+:)?${tag}[\\s>/]`);
  let rest = "";
  for (const piece of pieces) {
    const text = rest + piece;
    let end = 0;
    for (const match of text.matchAll(pattern)) {
      yield match;
      end = match.index + match[0].length;
    }
    rest = text.slice(end);
    if (!opening.test(rest)) rest = rest.slice(-100);
    if (rest.length > LIMITS.sqlValueBytes) throw damaged();
  }
}

const TEXT = element("t");
const READING_AID = element("rPh");

/** The text of a string, which may be in runs of several styles. */
export function richText(xml: string): string {
  const runs = xml.includes("rPh") ? xml.replace(READING_AID, "") : xml;
  let text = "";
  for (let run = TEXT.exec(runs); run; run = TEXT.exec(runs)) text += run[2] ?? "";
  return unescapeXml(text);
}
