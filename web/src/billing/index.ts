import { ChartColumn, Cpu } from "lucide-react";
import { lazy } from "react";
import { isAdmin } from "../lib/me.ts";
import type { WebModule } from "../lib/module.ts";
import { BillingRemedy } from "./remedy.tsx";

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
  slots: { errorRemedy: BillingRemedy },
};
