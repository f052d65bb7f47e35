import { eq } from "drizzle-orm";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { StoredFile } from "../../../shared/files.ts";
import { storedFiles } from "./postgres-schema.ts";
import { openFile } from "./store.ts";
import { mediaTypeOf } from "./text.ts";

/** A file's bytes, with no secrets hidden. Anyone but the owner gets them only if the file has none. */
export async function openOriginal(workspace: Workspace, file: StoredFile): Promise<R2ObjectBody> {
  const { db, actor, sandbox } = workspace;
  const own = db.own(storedFiles, eq(storedFiles.id, file.id), eq(storedFiles.user_id, actor.userId));
  const isWithheld =
    (await db.pg.$count(storedFiles, own)) === 0 &&
    (await inSandbox(workspace, "this file", async () =>
      sandbox.holdsSecrets({
        bytes: (await openFile(workspace, file)).body,
        mediaType: mediaTypeOf(file.name),
      }),
    ));
  if (!isWithheld) return openFile(workspace, file);
  throw new ApiError(
    "forbidden",
    `${file.name} may hold passwords or keys, so only its owner can download it. Its text can be read without them.`,
  );
}
