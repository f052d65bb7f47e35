import { defineCodeWorker } from "./core/sandbox/code-worker.ts";
import { boards } from "./modules/boards/sandbox/actions.ts";
import { code } from "./modules/code/sandbox/actions.ts";

export default defineCodeWorker([code, boards]);
