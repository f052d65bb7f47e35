import type { ReferenceQuery } from "../../../../contract/descriptions.ts";

const FILES_AS_TEXT = `## Files as text

Signalbox adds these to Gitea's API. Prefer them, since they need no base64 and no \`sha\`.

- \`PATCH /repos/{owner}/{repo}/contents/{filepath}\` edits a file: \`{"edits": [{"find": "…", "replace": "…"}], "message": "…"}\`. Each \`find\` must match once, unless its edit has \`"all": true\`.
- \`POST\` there with \`text\` makes a file, \`PUT\` with \`text\` replaces it, and \`DELETE\` deletes it.
- \`POST /repos/{owner}/{repo}/contents\` commits several: \`{"files": [{"operation": "update", "path": "…", "edits": […]}, {"operation": "create", "path": "…", "text": "…"}]}\`.

Each takes \`branch\`, and \`new_branch\` to commit to a new branch from it.`;

export const searchFileWrites = async ({ query, page }: ReferenceQuery): Promise<string | undefined> =>
  page === 1 && /\b(files?|contents?|commit|replace)\b/i.test(query) ? FILES_AS_TEXT : undefined;
