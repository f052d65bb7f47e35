import { create } from "zustand";
import { recheckSignIn } from "../../lib/api.ts";
import { readDraft, writeDraft } from "../../lib/drafts.ts";
import { randomId } from "../../lib/ids.ts";
import { change } from "../../lib/queries.ts";
import type { Upload } from "../../lib/upload.ts";
import { postFile } from "../../lib/upload.ts";

const NONE: Upload[] = [];

/** Uploads by the place that they belong to, such as one chat's message box. */
const useStore = create<Record<string, Upload[]>>(() => ({}));

/** Finished uploads are also kept as a draft. Otherwise a message sent after a reload would go without its files. */
const draftId = (place: string): string => `uploads/${place}`;

const uploadsIn = (places: Record<string, Upload[]>, place: string): Upload[] =>
  places[place] ?? readDraft<Upload[]>(draftId(place)) ?? NONE;

export const useUploads = (place: string): Upload[] => useStore((places) => uploadsIn(places, place));

export const uploadsAt = (place: string): Upload[] => uploadsIn(useStore.getState(), place);

export function setUploads(place: string, next: (uploads: Upload[]) => Upload[]): void {
  const uploads = next(uploadsAt(place));
  const arrived = uploads.flatMap(({ fileId, name }) =>
    fileId ? { key: fileId, fileId, name, progress: 1 } : [],
  );
  useStore.setState({ [place]: uploads });
  writeDraft(draftId(place), arrived.length > 0 ? arrived : undefined);
}

export function startUpload(place: string, file: File): void {
  const key = randomId();
  const hangUp = new AbortController();
  const update = (fields: Partial<Upload>): void =>
    setUploads(place, (uploads) => uploads.map((each) => (each.key === key ? { ...each, ...fields } : each)));
  setUploads(place, (uploads) => [
    ...uploads,
    { key, name: file.name, progress: 0, discard: () => hangUp.abort() },
  ]);
  postFile(
    "/files",
    { signal: hangUp.signal, onProgress: (progress) => update({ progress }) },
    { query: { name: file.name }, body: file },
  ).then(
    // If deleting fails, the user can still delete the file on the Data page.
    ({ id }) =>
      update({
        fileId: id,
        discard: () => void change("DELETE", "/files/{file_id}", { params: { file_id: id } }).catch(() => {}),
      }),
    (error: unknown) => {
      recheckSignIn(error);
      update({ error });
    },
  );
}

export function discardUpload(place: string, upload: Upload): void {
  upload.discard?.();
  setUploads(place, (uploads) => uploads.filter(({ key }) => key !== upload.key));
}
