import { z } from "zod";
import { Offset } from "../../../../core/engine/text-pages.ts";
import { defineTool } from "../../../../core/engine/tool.ts";
import { searchablePart } from "../../../../core/engine/untrusted.ts";
import { isImage } from "../../../files/contract/documents.ts";
import { ImageQuestion, readDocument, readImage } from "../../../files/server/index.ts";
import { fetchPage, requirePublic } from "./fetch-page.ts";
import { wasGiven } from "./urls.ts";

export const readUrl = defineTool({
  name: "read_url",
  description: "Read a public page, PDF or image, at an address exactly as it was given.",
  schema: z.object({ url: z.string().trim().max(2000), offset: Offset, question: ImageQuestion }),
  effect: "read",
  takesSecrets: true,
  async approvalReason({ url }, { conversation }) {
    requirePublic(URL.parse(url));
    if (wasGiven(conversation, url)) return undefined;
    return `Open ${url}. Neither you nor a search result gave this address, and an address can carry data out.`;
  },
  async run({ url, offset, question }, context) {
    const {
      bytes,
      mediaType,
      charset,
      url: final,
    } = await fetchPage(context.web.fetch, requirePublic(URL.parse(url)), context.signal);
    const open = async () => ({ bytes: new Blob([bytes]).stream(), mediaType, charset, isFromWeb: true });
    const content = isImage(mediaType)
      ? await readImage(context, bytes.buffer, mediaType, question)
      : await searchablePart(context.results, await readDocument(context, open), offset);
    return { url, ...(final.href !== URL.parse(url)?.href && { redirected_to: final.href }), ...content };
  },
});
