import { t } from "i18next";
import { decodeText } from "../../../src/shared/decode-text.ts";

/** `file.text()` would put U+FFFD in place of what is not UTF-8. */
export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decodeText(bytes);
  } catch {
    throw new Error(t("notUtf8", { name: file.name }));
  }
}
