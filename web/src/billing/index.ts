import { ChartColumn, Cpu } from "lucide-react";
import { lazy } from "react";
import { isAdmin } from "../lib/me.ts";
import type { WebModule } from "../lib/module.ts";
import { TopUpLink } from "./usage/top-up-link.tsx";

export const billing: WebModule = {
  settingsPages: [
    {
      path: "/settings/model",
      icon: Cpu,
      label: (t) => t("model", { ns: "model" }),
      component: lazy(() => import("./model/model-page.tsx")),
      order: 50,
      isFor: isAdmin,
    },
    {
      path: "/settings/usage",
      icon: ChartColumn,
      label: (t) => t("usage", { ns: "usage" }),
      component: lazy(() => import("./usage/usage-page.tsx")),
      order: 70,
    },
  ],
  slots: { addCredits: TopUpLink },
};
