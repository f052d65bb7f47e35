import { implement } from "../../../core/http/route.ts";
import { readBytes } from "../../../core/platform/bytes.ts";
import { download } from "../../../core/platform/streams.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { FILE_ROUTES } from "../contract/routes.ts";
import { openOriginal } from "./originals.ts";
import { deleteFile, listFiles, requireFile, saveFile } from "./store.ts";
import { mediaTypeOf, textOfFile } from "./text.ts";

export const fileRoutes = implement(FILE_ROUTES, {
  uploadFile: async (c) =>
    saveFile(c.workspace, {
      kind: "upload",
      name: c.query.name,
      bytes: await readBytes(c.request, LIMITS.fileBytes),
    }),

  listFiles: (c) => listFiles(c.workspace, c.query),

  downloadFile: async ({ workspace, params }) => {
    const file = await requireFile(workspace, params.file_id);
    return download(file.name, mediaTypeOf(file.name), (await openOriginal(workspace, file)).body);
  },

  getFileText: async ({ workspace, params, query }) =>
    textOfFile(workspace, await requireFile(workspace, params.file_id), query.encoding),

  deleteFile: (c) => deleteFile(c.workspace, c.params.file_id),
});
