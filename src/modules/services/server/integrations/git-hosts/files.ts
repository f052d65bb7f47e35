import { attempt, isPlainObject, mapValues, omit, pick } from "es-toolkit";
import { decodeText } from "../../../../../shared/decode-text.ts";
import { plural } from "../../../../../shared/text.ts";
import type { Reply, Single } from "../../integration.ts";
import { isRaw } from "./paths.ts";

/** A write needs `sha`, to say which version it replaces. */
const ABOUT_A_FILE = ["path", "title", "sha", "size", "encoding", "last_commit_sha", "last_committer_date"];

/** A wiki page has these beside its own text. */
const WIKI_PARTS = ["sidebar", "footer"];

function decoded(base64: string): { encoding: string; content: string } {
  const bytes = attempt(() => Uint8Array.fromBase64(base64))[1] ?? Uint8Array.of(0);
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  const [, text] = attempt(() => decodeText(bytes, { encoding }));
  if (text !== null && !text.includes("\0")) return { encoding, content: text };
  // As for git, a file with no NUL in it is text. What is not UTF-8 in it shows as U+FFFD.
  if (!bytes.includes(0)) return { encoding: "unknown", content: new TextDecoder().decode(bytes) };
  return {
    encoding: "binary",
    content: `(A binary file of ${plural(bytes.length, "byte")}, which cannot be shown.)`,
  };
}

/** The reply to a commit repeats each file whole. */
function withoutText(file: unknown): unknown {
  if (Array.isArray(file)) return file.map(withoutText);
  return isPlainObject(file) ? omit(file, ["content", "encoding"]) : file;
}

function withText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withText);
  if (!isPlainObject(value)) return value;
  const { content, encoding, content_base64: page, file_contents: file } = value;
  if (
    "commit" in value &&
    (isPlainObject(content) || (Array.isArray(value.files) && "verification" in value))
  )
    return mapValues(value, (part, field) =>
      field === "content" || field === "files" ? withoutText(part) : part,
    );
  if (encoding === "base64" && typeof content === "string") return { ...value, ...decoded(content) };
  if (typeof page === "string") {
    const parts = mapValues(pick(value, WIKI_PARTS), (part) => decoded(String(part)).content);
    return { ...omit(value, ["content_base64"]), ...parts, ...decoded(page) };
  }
  return isPlainObject(file) ? withText(file) : value;
}

/** A reply with its files decoded, so that secrets are looked for in their text. A raw file that is JSON stays text. */
export const contentWithText = ({ path, content, text }: Reply): unknown =>
  isRaw(path) && typeof content !== "string" ? text : withText(content);

/** The host leaves out the content of a large file, and `contents-ext` that of any file unless it is asked for. */
export const lacksContent = (content: unknown): boolean =>
  isPlainObject(content) &&
  (lacksContent(content.file_contents) ||
    ("sha" in content && "encoding" in content && content.size > 0 && !content.content && !content.target));

/** One file as its text, with a row for each line. */
export function fileRows({ content }: Reply): Single | undefined {
  if (
    !isPlainObject(content) ||
    !content.encoding ||
    typeof content.content !== "string" ||
    lacksContent(content)
  )
    return undefined;
  const warnings =
    content.encoding === "unknown" ? ["The file is not UTF-8, so some characters are shown as \ufffd."] : [];
  return { value: content.content, extra: { file: pick(content, ABOUT_A_FILE) }, warnings };
}
