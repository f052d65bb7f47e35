import { defineDataWorker } from "./core/sandbox/data-worker.ts";
import { agents } from "./modules/agents/sandbox/index.ts";
import { boards } from "./modules/boards/sandbox/index.ts";
import { data } from "./modules/data/sandbox/index.ts";
import { files } from "./modules/files/sandbox/index.ts";
import { network } from "./modules/network/sandbox/index.ts";
import { services } from "./modules/services/sandbox/index.ts";

export default defineDataWorker([agents, data, network, services, files, boards]);
