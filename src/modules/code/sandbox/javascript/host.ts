// The functions that JavaScript in the sandbox can call. Only text and bytes cross.
import { type CodeFile, WORK_FOLDER } from "../../contract/code.ts";
import { type Budget, ENTRY_BYTES } from "../guest.ts";

export type Content = string | Uint8Array;
export type HostFunction = (first: string, second: Content) => Content | undefined;

const PATH_CHARS = 1024;

const encoder = new TextEncoder();
const bytesOf = (content: Content): Uint8Array =>
  typeof content === "string" ? encoder.encode(content) : content;

function absolute(path: string): string {
  if (path.length > PATH_CHARS) throw new Error("ENAMETOOLONG: name too long");
  const parts: string[] = [];
  for (const part of (path.startsWith("/") ? path : `${WORK_FOLDER}/${path}`).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

export function createHost(inputs: CodeFile[], budget: Budget) {
  // Pieces, so that appending does not copy the file.
  const disk = new Map(inputs.map(({ name, bytes }) => [absolute(name), [bytes]]));

  function read(path: string): Uint8Array {
    const pieces = disk.get(absolute(path));
    if (!pieces) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
      whole.set(piece, at);
      at += piece.length;
    }
    return whole;
  }

  function write(path: string, content: Content, earlier: Uint8Array[] = []): undefined {
    const bytes = bytesOf(content);
    budget.spend("disk", bytes.length + (disk.has(absolute(path)) ? 0 : ENTRY_BYTES));
    earlier.push(bytes);
    disk.set(absolute(path), earlier);
  }

  function namesUnder(folder: string): string[] {
    const prefix = absolute(folder).replace(/\/?$/, "/");
    return [...disk.keys()]
      .filter((path) => path.startsWith(prefix))
      .map((path) => path.slice(prefix.length));
  }

  const functions: Record<string, HostFunction> = {
    print: (stream, text) => void budget.print(stream === "stderr" ? stream : "stdout", bytesOf(text)),
    readBytes: read,
    readText: (path) => new TextDecoder().decode(read(path)),
    write: (path, content) => write(path, content),
    append: (path, content) => write(path, content, disk.get(absolute(path))),
    exists: (path) => (disk.has(absolute(path)) || namesUnder(path).length > 0 ? "yes" : "no"),
    list: (path) => JSON.stringify([...new Set(namesUnder(path).map((name) => name.split("/")[0]))]),
  };
  const workFiles = (): CodeFile[] => namesUnder(WORK_FOLDER).map((name) => ({ name, bytes: read(name) }));
  return { functions, workFiles };
}
