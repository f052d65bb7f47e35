import type { CliModule } from "../../../cli/module.ts";
import { addInvitationCommands } from "./invitations.ts";
import { addKeyCommands } from "./keys.ts";
import { addMemberCommands } from "./members.ts";
import { addSettingsCommands } from "./settings.ts";
import { addTenantCommands } from "./tenant.ts";

export const accounts: CliModule = {
  commands: {
    "Your team": [
      addMemberCommands,
      addInvitationCommands,
      addKeyCommands,
      addSettingsCommands,
      addTenantCommands,
    ],
  },
  otherNames: {
    users: "members",
    team: "members",
    invite: "members invite",
    tokens: "keys",
    config: "settings",
    configure: "settings",
  },
};
