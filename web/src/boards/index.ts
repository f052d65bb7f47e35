import { LayoutDashboard, Puzzle } from "lucide-react";
import { lazy } from "react";
import type { BoardEventType } from "../../../src/modules/boards/contract/audit.ts";
import { slashCommands } from "../../../src/modules/boards/contract/slash-commands.ts";
import type { Label, WebModule } from "../lib/module.ts";
import { AddToBoard } from "./add-to-board.tsx";
import { FocusChip, PanelBesideChat, PanelButton } from "./beside-chat.tsx";
import { boardSettings, resetPanel } from "./panel-state.ts";
import { followBoardChanges } from "./stream-effects.ts";

export const boards: WebModule = {
  pages: [
    {
      path: "/boards",
      icon: LayoutDashboard,
      label: (t) => t("boards", { ns: "boards" }),
      component: lazy(() => import("./boards-page.tsx")),
      order: 10,
    },
    {
      path: "/widgets",
      icon: Puzzle,
      label: (t) => t("customWidgets", { ns: "boards" }),
      component: lazy(() => import("./widgets/widgets-page.tsx")),
      isUnlisted: true,
    },
  ],
  standalonePages: { "/shared": lazy(() => import("./shared-page.tsx")) },
  slots: {
    chatHeader: PanelButton,
    besideChat: PanelBesideChat,
    aboveMessageBox: FocusChip,
    tableActions: AddToBoard,
    queryActions: lazy(() => import("./draw-query.tsx")),
  },
  toolViews: {
    show_chart: { summary: (args) => args.title, Footer: lazy(() => import("./chat-chart.tsx")) },
  },
  onThreadChange: resetPanel,
  onRunEvent: followBoardChanges,
  runSettings: boardSettings,
  slashCommands: {
    commands: slashCommands,
    descriptions: {
      chart: (t) => t("command_chart", { ns: "boards" }),
      widget: (t) => t("command_widget", { ns: "boards" }),
    },
  },
  auditEvents: {
    board_changed: (t) => t("event_board_changed", { ns: "boards" }),
    widget_changed: (t) => t("event_widget_changed", { ns: "boards" }),
  } satisfies Record<BoardEventType, Label>,
};
