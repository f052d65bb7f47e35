import { implement } from "../../../../core/http/route.ts";
import { onePage } from "../../../../shared/common.ts";
import { HEALTH_PROFILE_ROUTES } from "../../contract/routes.ts";
import { runProfile } from "./run.ts";
import { deleteProfile, listProfiles, requireProfile, saveProfile } from "./store.ts";

export const healthProfileRoutes = implement(HEALTH_PROFILE_ROUTES, {
  listHealthProfiles: async (c) => onePage(await listProfiles(c.workspace)),

  getHealthProfile: (c) => requireProfile(c.workspace, c.params.profile),

  runHealthProfile: async (c) => runProfile(c.workspace, await requireProfile(c.workspace, c.params.profile)),

  saveHealthProfile: (c) => saveProfile(c.workspace, c.params.profile, c.body, c.query.replace),

  deleteHealthProfile: (c) => deleteProfile(c.workspace, c.params.profile),
});
