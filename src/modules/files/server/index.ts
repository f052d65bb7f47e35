import type { Module } from "../../../core/module.ts";
import { storedFiles } from "./postgres-schema.ts";
import { prefetch, readFile } from "./read-file.ts";
import { fileRoutes } from "./routes.ts";
import { filesOfThread, purgeFiles } from "./store.ts";

export { ImageQuestion, readImage } from "./image.ts";
export { openOriginal } from "./originals.ts";
export { deleteFile, requireFile, saveFile } from "./store.ts";
export { mediaTypeOf, readDocument, textOfFile } from "./text.ts";

export const files: Module = {
  routes: fileRoutes,
  tools: [readFile],
  prefetch,
  tables: [{ table: storedFiles, key: [storedFiles.id] }],
  threadDeletion: { filesOf: filesOfThread, deleteFiles: purgeFiles },
};
