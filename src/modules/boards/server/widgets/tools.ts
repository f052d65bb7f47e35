import { z } from "zod";
import { defineTool, type Tool } from "../../../../core/engine/tool.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import {
  NewCustomWidget,
  splitType,
  WidgetFile,
  WidgetId,
  type WidgetProblem,
  WidgetSource,
  WidgetVersion,
} from "../../contract/custom-widgets.ts";
import { compile } from "./check.ts";
import { checkDraft, createDraft, draftView, openDraft, writeFile } from "./drafts.ts";
import { publish, publishable } from "./publishing.ts";

/** Fits in a tool's result, even in Chinese. */
const CHARS_PER_READ = 5000;

const Named = z.object({ widget_id: WidgetId });

const failure = (problems: WidgetProblem[]): JsonObject => ({
  status: "error",
  reason: problems
    .map(({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`)
    .join("\n"),
});

export const widgetTools: Tool[] = [
  defineTool({
    name: "scaffold_widget",
    description: "Start a custom widget. Gives its id and two working files to rewrite.",
    schema: NewCustomWidget,
    effect: "write",
    returnsOwnText: true,
    async run(given, context) {
      const { id, files } = await createDraft(context, given);
      return { widget_id: id, files };
    },
  }),
  defineTool({
    name: "write_widget_file",
    description: "Replace one of a widget's files.",
    schema: Named.extend({ file: WidgetFile, content: WidgetSource }),
    effect: "write",
    async run({ widget_id, file, content }, context) {
      await writeFile(context, widget_id, file, content);
      return { widget_id, file };
    },
  }),
  defineTool({
    name: "read_widget_file",
    description: "Read one of a widget's files, which the user may have edited.",
    schema: Named.extend({
      file: WidgetFile,
      offset: z.number().int().min(0).default(0).describe("The next_offset of an earlier read"),
    }),
    effect: "read",
    returnsOwnText: true,
    async run({ widget_id, file, offset }, context) {
      const text = (await openDraft(context, widget_id)).files[file];
      const end = offset + CHARS_PER_READ;
      return { content: text.slice(offset, end), ...(end < text.length && { next_offset: end }) };
    },
  }),
  defineTool({
    name: "compile_widget",
    description: "Compile widget.tsx, and get its errors by line.",
    schema: Named,
    effect: "read",
    async run({ widget_id }, context) {
      const { problems } = await compile(context, (await openDraft(context, widget_id)).files["widget.tsx"]);
      return problems.length > 0 ? failure(problems) : { widget_id };
    },
  }),
  defineTool({
    name: "check_widget",
    description:
      "Validate the manifest, scan the code and draw the example. Passing makes a private version, and gives its type for create_widget.",
    schema: Named,
    effect: "write",
    async run({ widget_id }, context) {
      const { problems, build } = await draftView(
        context,
        await checkDraft(context, await openDraft(context, widget_id)),
      );
      if (problems.length > 0 || !build) return failure(problems);
      return { widget_id, type: build.type, version: splitType(build.type).version };
    },
  }),
  defineTool({
    name: "publish_widget",
    description:
      "List a checked version in the marketplace, for every team. Only when the user asks. They must approve.",
    // A version never changes, so what is published is what was approved.
    schema: Named.extend({ version: WidgetVersion }),
    effect: "publish",
    async approvalReason({ widget_id, version }, context) {
      const { manifest } = await publishable(context, widget_id, version);
      return `Publish version ${version} of "${manifest.name}". Everyone in every team will see its code and its example data, and boards that use it keep it.`;
    },
    async run({ widget_id, version }, context) {
      await publish(context, widget_id, version);
      return { type: `${widget_id}@${version}`, listing: "listed" };
    },
  }),
];
