// Shows zip files as read-only folders. A file is unpacked only when it is read.

import { unzipSync } from "fflate";
import { CODE_LIMITS } from "../../contract/limits.ts";
import { hasNativeName, installedPath } from "../../contract/wheel.ts";
import type { Budget } from "../guest.ts";
import type { FileNode, FileSystem } from "./interpreter.ts";

const READ_ONLY = { file: 0o100444, folder: 0o40555 };

/** About as long as unpacking takes, in units of fuel. */
const COST = { byte: 3, entry: 100 };

export interface Archives {
  mount(folder: string, archives: Uint8Array[]): void;
  /** Does not even list the archive until something looks in the folder. */
  mountOnDemand(folder: string, archive: Uint8Array): void;
}

/** Call it before `limitDisk`, since these files are not the code's own. */
export function openArchives(fs: FileSystem, budget: Budget): Archives {
  const { MEMFS } = fs.filesystems;
  const { createNode } = fs;
  // Unpacked files are outside the wasm memory, so only so many are kept.
  const unpacked = new Map<FileNode, Uint8Array>();
  let unpackedBytes = 0;

  function add(parent: FileNode, name: string, mode: number): FileNode {
    const limited = fs.createNode;
    fs.createNode = createNode;
    const node = MEMFS.createNode(parent, name, mode, 0);
    fs.createNode = limited;
    return node;
  }

  function contentsOf(node: FileNode, unpack: () => Uint8Array): Uint8Array {
    const kept = unpacked.get(node);
    if (kept) return kept;
    if (unpackedBytes + node.usedBytes > CODE_LIMITS.codeFileBytes) {
      unpacked.clear();
      unpackedBytes = 0;
    }
    const bytes = unpack();
    unpacked.set(node, bytes);
    unpackedBytes += bytes.length;
    return bytes;
  }

  function fill(root: FileNode, archives: Uint8Array[]): void {
    const folders = new Map([["", root]]);
    function place(path: string, mode: number): FileNode {
      const cut = path.lastIndexOf("/");
      const above = path.slice(0, Math.max(cut, 0));
      const parent = folders.get(above) ?? place(above, READ_ONLY.folder);
      folders.set(above, parent);
      return add(parent, path.slice(cut + 1), mode);
    }

    for (const archive of archives) {
      const entries: { name: string; originalSize: number }[] = [];
      unzipSync(archive, { filter: (entry) => entries.push(entry) < 0 });
      for (const { name, originalSize } of entries) {
        const path = installedPath(name.replaceAll("\\", "/"));
        if (!path || path.endsWith("/") || hasNativeName(path)) continue;
        const node = Object.assign(place(path, READ_ONLY.file), { usedBytes: originalSize });
        const unpack = (): Uint8Array => {
          budget.burn(originalSize * COST.byte + entries.length * COST.entry);
          return unzipSync(archive, { filter: (entry) => entry.name === name })[name] as Uint8Array;
        };
        Object.defineProperty(node, "contents", {
          get: () => contentsOf(node, unpack),
          // Code that has made the file writable gets a copy of its own.
          set(value: Uint8Array) {
            budget.spend("disk", originalSize);
            Object.defineProperty(node, "contents", { value, writable: true });
          },
        });
      }
    }
  }

  function folderAt(path: string): FileNode {
    fs.mkdirTree(path);
    return fs.lookupPath(path).node;
  }

  return {
    mount: (folder, archives) => fill(folderAt(folder), archives),
    mountOnDemand(folder, archive) {
      const root = folderAt(folder);
      const usual = root.node_ops;
      function load(): FileNode {
        root.node_ops = usual;
        fill(root, [archive]);
        return root;
      }
      root.node_ops = {
        ...usual,
        lookup: (_, name) => fs.lookupNode(load(), name),
        readdir: () => usual.readdir(load()),
      };
    },
  };
}
