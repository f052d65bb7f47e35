import type { FileText } from "../../../shared/files.ts";

export interface DocumentToRead {
  bytes: ReadableStream<Uint8Array>;
  mediaType: string;
  charset?: string;
  isFromWeb?: boolean;
}

export type DocumentOutcome = ({ status: "read" } & FileText) | { status: "refused"; message: string };

/** SVG is read as text. */
export const isImage = (mediaType: string): boolean => /^image\/(?!svg)/.test(mediaType);

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    readDocument(document: DocumentToRead): Promise<DocumentOutcome>;
    /** Whether a file of any kind has a secret in its text, or in that of a file within it. */
    holdsSecrets(document: DocumentToRead): Promise<boolean>;
  }
}
