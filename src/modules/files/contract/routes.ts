import { z } from "zod";
import { Id, limit, pageOf } from "../../../shared/common.ts";
import { FileKind, FileName, FileText, StoredFile } from "../../../shared/files.ts";
import { defineRoutes } from "../../../shared/route.ts";

export const FILE_ROUTES = defineRoutes("Files", {
  uploadFile: {
    method: "POST",
    path: "/files",
    summary: "Upload a file",
    access: "member",
    query: z.object({ name: FileName }),
    takesFile: true,
    reply: StoredFile,
  },
  listFiles: {
    method: "GET",
    path: "/files",
    summary: "List your uploads, exports and outputs, newest first",
    access: "viewer",
    query: z.object({ kind: FileKind.optional(), limit: limit(100), cursor: Id.optional() }),
    reply: pageOf(StoredFile),
  },
  downloadFile: {
    method: "GET",
    path: "/files/{file_id}",
    summary: "Download a file",
    access: "viewer",
    params: z.object({ file_id: Id }),
    produces: "application/octet-stream",
  },
  getFileText: {
    method: "GET",
    path: "/files/{file_id}/text",
    summary: "The text of a PDF, a web page, a Word document or a text file",
    access: "viewer",
    params: z.object({ file_id: Id }),
    query: z.object({
      encoding: z.string().max(40).optional().describe("For text that is not UTF-8, such as gbk"),
    }),
    reply: FileText,
  },
  deleteFile: {
    method: "DELETE",
    path: "/files/{file_id}",
    summary: "Delete a file",
    access: "member",
    params: z.object({ file_id: Id }),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    file: typeof FILE_ROUTES;
  }
}
