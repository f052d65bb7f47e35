import type { Task } from "../task.ts";
import { codeTasks } from "./code.ts";
import { dataTasks } from "./data.ts";
import { databaseTasks } from "./databases.ts";
import { giteaTasks } from "./gitea.ts";
import { kubernetesTasks } from "./kubernetes.ts";
import { memoryTasks } from "./memory.ts";
import { monitoringTasks } from "./monitoring.ts";
import { netboxTasks } from "./netbox.ts";
import { networkTasks } from "./network.ts";
import { workspaceTasks } from "./workspace.ts";
import { writeTasks } from "./writes.ts";

export const TASKS: Task[] = [
  ...workspaceTasks,
  ...dataTasks,
  ...codeTasks,
  ...writeTasks,
  ...memoryTasks,
  ...networkTasks,
  ...netboxTasks,
  ...kubernetesTasks,
  ...monitoringTasks,
  ...databaseTasks,
  ...giteaTasks,
];
