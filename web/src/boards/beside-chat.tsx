import { Crosshair, PanelRight, X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../ui/button.tsx";
import { ErrorBoundary } from "../ui/error-boundary.tsx";
import { Loading } from "../ui/states.tsx";
import { PANEL_PARAM, useAddress } from "./address.ts";
import { readPanelFromAddress, usePanel, writePanelToAddress } from "./panel-state.ts";

// These come with the app's first load, so the board itself is loaded only when the panel opens.

const BoardPanel = lazy(() => import("./board-panel.tsx"));

export function PanelBesideChat({ threadId }: { threadId: string | null }): ReactNode {
  const { t } = useTranslation("boards");
  const named = useAddress().get(PANEL_PARAM);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change to either is the cue
  useEffect(readPanelFromAddress, [threadId, named]);
  useEffect(
    () =>
      usePanel.subscribe((now, before) => {
        if (now.isOpen !== before.isOpen || now.boardId !== before.boardId) writePanelToAddress();
      }),
    [],
  );
  if (!usePanel((panel) => panel.isOpen)) return null;
  return (
    <section aria-label={t("tab_board")} className="flex min-w-0 flex-[1.8] flex-col lg:border-l">
      <ErrorBoundary>
        <Suspense fallback={<Loading />}>
          <BoardPanel threadId={threadId} />
        </Suspense>
      </ErrorBoundary>
    </section>
  );
}

export function PanelButton(): ReactNode {
  const { t } = useTranslation("boards");
  const isOpen = usePanel((panel) => panel.isOpen);
  return (
    <IconButton
      icon={PanelRight}
      label={t("tab_board")}
      aria-expanded={isOpen}
      onClick={() => usePanel.setState({ isOpen: !isOpen })}
    />
  );
}

export function FocusChip(): ReactNode {
  const { t } = useTranslation("boards");
  const focus = usePanel((panel) => panel.focus);
  if (!focus) return null;
  return (
    <div className="mx-3 mt-3 flex w-fit max-w-[calc(100%-1.5rem)] items-center gap-1.5 rounded-lg bg-accent/10 pl-2 text-[13px] text-accent">
      <Crosshair className="size-3.5" />
      <span role="status" className="truncate">
        {t("focus", { title: focus.title })}
      </span>
      <IconButton
        icon={X}
        label={t("clearFocus")}
        className="size-7!"
        onClick={() => usePanel.setState({ focus: undefined })}
      />
    </div>
  );
}
