import { z } from "zod";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import { HealthReport, Profile, ProfileDefinition, ProfileName } from "../../shared/health-profiles.ts";
import { healthProfiles as table } from "./postgres-schema.ts";
import { runProfile } from "./run.ts";
import { deleteProfile, listProfiles, requireProfile, saveProfile } from "./store.ts";
import { tools } from "./tools.ts";

const reads = { method: "get", access: "viewer" } as const;
const one = { path: "/health-profiles/{profile}", params: z.object({ profile: ProfileName }) };

const routes = [
  route(
    { ...reads, path: "/health-profiles", summary: "List the health profiles", reply: pageOf(Profile) },
    async (c) => onePage(await listProfiles(c.workspace)),
  ),
  route({ ...reads, ...one, summary: "Get a health profile", reply: Profile }, (c) =>
    requireProfile(c.workspace, c.params.profile),
  ),
  route(
    { ...reads, ...one, path: `${one.path}/report`, summary: "Run a profile's checks", reply: HealthReport },
    async (c) => runProfile(c.workspace, await requireProfile(c.workspace, c.params.profile)),
  ),
  route(
    {
      ...one,
      method: "put",
      summary: "Save a health profile",
      access: "member",
      query: z.object({
        replace: z.stringbool().default(true).describe("With false, a name in use is refused"),
      }),
      body: ProfileDefinition,
      reply: Profile,
    },
    (c) => saveProfile(c.workspace, c.params.profile, c.body, c.query.replace),
  ),
  route({ ...one, method: "delete", summary: "Delete a health profile", access: "member" }, (c) =>
    deleteProfile(c.workspace, c.params.profile),
  ),
];

export const healthProfiles: Feature = {
  name: "Health profiles",
  routes,
  tools,
  tables: [{ table, key: [table.name] }],
};
