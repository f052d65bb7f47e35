import { inSandbox } from "../../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { type NewParser, type Parser, type ParserImport, parserName } from "../../contract/parsers.ts";
import { accepted, tryTemplate } from "./parse.ts";
import { findParser, requireParser, storeParsers } from "./store.ts";

type Use = Pick<NewParser, "platform" | "command">;

const nameOf = ({ platform, command }: Use): string => parserName(`${platform} ${command}`);

export const findSaved = (workspace: Workspace, use: Use): Promise<Parser | undefined> =>
  findParser(workspace, `saved:${nameOf(use)}`);

/** Replaces any parser that was saved for the same platform and command. */
export async function saveParser(workspace: Workspace, { template, ...use }: NewParser): Promise<Parser> {
  await tryTemplate(workspace, template, []);
  const name = nameOf(use);
  const templates = [{ name: `${name}.textfsm`, text: template }];
  const id = `saved:${name}`;
  await storeParsers(workspace, "saved", [{ ...use, name, hostname: "", templates }], { id, ...use });
  return requireParser(workspace, id);
}

export async function importParsers(workspace: Workspace, zip: Uint8Array): Promise<ParserImport> {
  const { parsers, refused } = accepted(
    await inSandbox(workspace, "these templates", () => workspace.sandbox.readTemplateFolder(zip)),
  );
  if (parsers.length + refused.length === 0)
    throw new ApiError("invalid_request", "The index lists no templates.");
  if (parsers.length > 0) await storeParsers(workspace, "imported", parsers, { count: parsers.length });
  return { imported: parsers.length, refused };
}
