import type { WebModule } from "../lib/module.ts";
import { READING_VIEW } from "./reading.tsx";

export const files: WebModule = {
  toolViews: { read_file: READING_VIEW },
};
