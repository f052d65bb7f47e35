import { main } from "./cli/main.ts";
import { accounts } from "./modules/accounts/cli/index.ts";
import { admin } from "./modules/admin/cli/index.ts";
import { agents } from "./modules/agents/cli/index.ts";
import { automation } from "./modules/automation/cli/index.ts";
import { billing } from "./modules/billing/cli/index.ts";
import { boards } from "./modules/boards/cli/index.ts";
import { code } from "./modules/code/cli/index.ts";
import { data } from "./modules/data/cli/index.ts";
import { files } from "./modules/files/cli/index.ts";
import { knowledge } from "./modules/knowledge/cli/index.ts";
import { mcp } from "./modules/mcp/cli/index.ts";
import { network } from "./modules/network/cli/index.ts";
import { services } from "./modules/services/cli/index.ts";

// In the order of their headings in `--help`.
await main([
  data,
  code,
  knowledge,
  files,
  boards,
  network,
  services,
  agents,
  mcp,
  automation,
  accounts,
  billing,
  admin,
]);
