// Python's files are held outside its wasm memory, so they need limits of their own.
import type { CodeFile } from "../../contract/code.ts";
import { type Budget, ENTRY_BYTES } from "../guest.ts";
import type { FileStream, FileSystem } from "./interpreter.ts";

const O_APPEND = 1024;

export function captureOutput(fs: FileSystem, budget: Budget): void {
  for (const [index, name] of (["stdout", "stderr"] as const).entries()) {
    const stream = fs.getStream(index + 1);
    stream.stream_ops = {
      write(_: FileStream, heap: Int8Array, offset: number, length: number): number {
        budget.print(name, new Uint8Array(heap.buffer, offset, length));
        return length;
      },
    };
    stream.tty = undefined;
  }
}

/** A file's growth is charged before it is allocated. Deleting a file refunds nothing. */
export function limitDisk(fs: FileSystem, budget: Budget): void {
  const { MEMFS } = fs.filesystems;
  const { write, createNode } = fs;
  const { resizeFileStorage } = MEMFS;
  fs.createNode = (...args) => {
    budget.spend("disk", ENTRY_BYTES);
    return createNode(...args);
  };
  fs.write = (stream, heap, offset, length, position) => {
    const { usedBytes, mode } = stream.node;
    const start = position ?? (stream.flags & O_APPEND ? usedBytes : stream.position);
    if (fs.isFile(mode)) budget.spend("disk", Math.max(start + length - usedBytes, 0));
    return write(stream, heap, offset, length, position);
  };
  MEMFS.resizeFileStorage = (node, size) => {
    budget.spend("disk", Math.max(size - node.usedBytes, 0));
    resizeFileStorage(node, size);
  };
}

export function filesUnder(fs: FileSystem, folder: string, prefix = ""): CodeFile[] {
  const names = fs.readdir(folder).filter((name) => name !== "." && name !== "..");
  return names.flatMap((name) => {
    const path = `${folder}/${name}`;
    const { mode } = fs.lstat(path);
    if (fs.isDir(mode)) return filesUnder(fs, path, `${prefix}${name}/`);
    return fs.isFile(mode) ? [{ name: prefix + name, bytes: fs.readFile(path) }] : [];
  });
}
