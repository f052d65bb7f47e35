import { z } from "zod";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { readBytes } from "../../core/platform/bytes.ts";
import { download } from "../../core/platform/streams.ts";
import { Id, limit, pageOf } from "../../shared/common.ts";
import { FileKind, FileName, FileText, StoredFile } from "../../shared/files.ts";
import { LIMITS } from "../../shared/limits.ts";
import { openOriginal } from "./originals.ts";
import { storedFiles } from "./postgres-schema.ts";
import { deleteFile, listFiles, requireFile, saveFile } from "./store.ts";
import { mediaTypeOf, textOfFile } from "./text.ts";

export { openOriginal } from "./originals.ts";
export { deleteFile, filesOfThread, listFiles, purgeFiles, requireFile, saveFile } from "./store.ts";
export { mediaTypeOf, readDocument, textOfFile } from "./text.ts";

const path = "/files/{file_id}";
const one = { path, params: z.object({ file_id: Id }) };

const routes = [
  route(
    {
      method: "post",
      path: "/files",
      summary: "Upload a file",
      access: "member",
      query: z.object({ name: FileName }),
      takesFile: true,
      reply: StoredFile,
    },
    async (c) =>
      saveFile(c.workspace, {
        kind: "upload",
        name: c.query.name,
        bytes: await readBytes(c.request, LIMITS.fileBytes),
      }),
  ),
  route(
    {
      method: "get",
      path: "/files",
      summary: "List your uploads, exports and outputs, newest first",
      access: "viewer",
      query: z.object({ kind: FileKind.optional(), limit: limit(100), cursor: Id.optional() }),
      reply: pageOf(StoredFile),
    },
    (c) => listFiles(c.workspace, c.query),
  ),
  route(
    {
      ...one,
      method: "get",
      summary: "Download a file",
      access: "viewer",
      produces: "application/octet-stream",
    },
    async ({ workspace, params }) => {
      const file = await requireFile(workspace, params.file_id);
      return download(file.name, mediaTypeOf(file.name), (await openOriginal(workspace, file)).body);
    },
  ),
  route(
    {
      ...one,
      method: "get",
      path: `${path}/text`,
      summary: "The text of a PDF, a web page, a Word document or a text file",
      access: "viewer",
      query: z.object({
        encoding: z.string().max(40).optional().describe("For text that is not UTF-8, such as gbk"),
      }),
      reply: FileText,
    },
    async ({ workspace, params, query }) =>
      textOfFile(workspace, await requireFile(workspace, params.file_id), query.encoding),
  ),
  route({ ...one, method: "delete", summary: "Delete a file", access: "member" }, (c) =>
    deleteFile(c.workspace, c.params.file_id),
  ),
];

export const files: Feature = {
  name: "Files",
  routes,
  tables: [{ table: storedFiles, key: [storedFiles.id] }],
};
