import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { descriptions } from "./jobs.ts";

export const services: SandboxModule = { jobs: () => descriptions };
