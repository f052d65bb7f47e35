import type { CliModule } from "../../../cli/module.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addLogCommands } from "./log.ts";
import { addOperatorCommands } from "./operator.ts";
import { addSampleCommands } from "./sample.ts";

export const admin: CliModule = {
  commands: {
    "Getting started": [addDoctorCommand, addSampleCommands],
    "Your team": [addLogCommands],
    "Running a server": [addOperatorCommands],
  },
  otherNames: {
    status: "doctor",

    runs: "log",
    events: "log events",
    "audit verify": "log verify",
    "audit log": "log",
    admin: "operator",
    tenants: "operator tenants",
  },
};
