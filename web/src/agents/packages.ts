import type { NewPackage, PackageCheck } from "../../../src/modules/agents/contract/packages.ts";
import { refreshAgents } from "../lib/agents.ts";
import { api, queryClient } from "../lib/api.ts";
import { refresh, refreshUnder, untilShown } from "../lib/queries.ts";

export const editorPath = (name: string): string => `/agents?edit=${name}`;

export const packagePath = (name: string): string => `/packages/${encodeURIComponent(name)}`;

export const checkPackage = (body: NewPackage): Promise<PackageCheck> =>
  api.request("POST", "/packages/check", { body });

export async function installPackage(body: NewPackage): Promise<void> {
  // After a conflict too, so that the editor learns of the other save.
  await api
    .request("POST", "/packages", { body })
    .finally(() => Promise.all([refreshUnder("/packages"), refreshAgents()]));
  await untilShown();
}

export async function removePackage(name: string): Promise<void> {
  await api.request("DELETE", "/packages/{package}", { params: { package: name } });
  queryClient.removeQueries({ queryKey: [packagePath(name)] });
  await Promise.all([refresh("/packages"), refreshAgents()]);
}
