import type { UseQueryResult } from "@tanstack/react-query";
import { MessageSquare, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board } from "../../../src/modules/boards/contract/boards.ts";
import { openConversation } from "../chat/open-conversation.ts";
import { hasStatus } from "../lib/api.ts";
import { useCanWrite } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { PageHeader } from "../ui/page.tsx";
import { EmptyState } from "../ui/states.tsx";
import { BoardView } from "./board-view.tsx";
import { fitsBesideChat, showBoard, usePanel } from "./panel-state.ts";

export default function BoardPage({ id, query }: { id: string; query: UseQueryResult<Board> }): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const canWrite = useCanWrite();
  const [selectedId, setSelectedId] = useState<string>();
  const isGone = hasStatus(query.error, 404) || hasStatus(query.error, 422);

  function openInChat(): void {
    openConversation(null);
    showBoard(id);
    const selected = query.data?.board.nodes.find((widget) => widget.id === selectedId);
    if (selected)
      usePanel.setState({
        focus: { id: selected.id, title: selected.title || selected.id },
        isOpen: fitsBesideChat(),
      });
    goTo(`/${location.search}`);
  }

  const chat = canWrite && query.data && !isGone && (
    <Button variant="ghost" onClick={openInChat}>
      <MessageSquare />
      {t("openInChat")}
    </Button>
  );
  return (
    <>
      <PageHeader title={query.data?.title ?? t("boards")} actions={chat} />
      {isGone ? (
        <EmptyState icon={SearchX} title={t("missing")} text={t("missingText")} />
      ) : (
        <Loaded query={query}>
          {(board) => (
            <BoardView
              board={board}
              selectedId={selectedId}
              onSelect={setSelectedId}
              onDeleted={() => goTo("/boards")}
            />
          )}
        </Loaded>
      )}
    </>
  );
}
