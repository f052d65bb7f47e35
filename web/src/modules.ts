import { accounts } from "./accounts/index.ts";
import { admin } from "./admin/index.ts";
import { agents } from "./agents/index.ts";
import { automation } from "./automation/index.ts";
import { billing } from "./billing/index.ts";
import { boards } from "./boards/index.ts";
import { code } from "./code/index.ts";
import { data } from "./data/index.ts";
import { files } from "./files/index.ts";
import { knowledge } from "./knowledge/index.ts";
import type { WebModule } from "./lib/module.ts";
import { mcp } from "./mcp/index.ts";
import { network } from "./network/index.ts";
import { services } from "./services/index.ts";

/** Their slash commands are listed in this order. */
export const MODULES: WebModule[] = [
  data,
  code,
  knowledge,
  boards,
  services,
  agents,
  accounts,
  admin,
  automation,
  billing,
  files,
  mcp,
  network,
];
