import "./board.css";
import { useQuery } from "@tanstack/react-query";
import { Link2Off } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { LinkedBoard } from "../../../src/modules/boards/contract/boards.ts";
import { api, hasStatus } from "../lib/api.ts";
import { describeError } from "../lib/errors.ts";
import { useLinkToken } from "../lib/navigation.ts";
import { NARROW_WIDTH, useWidth } from "../lib/use-width.ts";
import { Badge } from "../ui/badge.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { PageHeader } from "../ui/page.tsx";
import { EmptyState } from "../ui/states.tsx";
import { BoardCanvas } from "./board-canvas.tsx";
import { BoardList } from "./board-list.tsx";
import { useBoardData } from "./use-board-data.ts";
import { useView } from "./view.ts";
import { ViewBar } from "./view-bar.tsx";

function DeadLink(): ReactNode {
  const { t } = useTranslation("boards");
  return <EmptyState icon={Link2Off} title={t("deadLink")} text={t("deadLinkText")} />;
}

function SharedBoard({ token, board, refresh, fixed_filters }: LinkedBoard & { token: string }): ReactNode {
  const { t } = useTranslation("boards");
  const [frame, width] = useWidth();
  const [selectedId, onSelect] = useState<string>();
  const link = { fixed: fixed_filters };
  const view = useView(board, link);
  const data = useBoardData(board, view, {
    fetch: (request) => api.request("POST", "/shared/board/data", { body: { ...request, token } }),
    secondsOf: ({ id }) => (Object.hasOwn(refresh, id) ? refresh[id] : undefined),
  });
  const { contents, error } = data;
  if (hasStatus(error, 404)) return <DeadLink />;
  const layout = { board, contents, selectedId, onSelect, width };
  return (
    <>
      <PageHeader title={board.meta.title} actions={<Badge>{t("readOnly")}</Badge>} />
      <div className="flex flex-wrap items-center gap-2 border-b px-3 py-2 empty:hidden md:px-5">
        {board.meta.description && <p className="wrap-anywhere text-muted">{board.meta.description}</p>}
        {error !== undefined && <Notice isError>{t("stale", { reason: describeError(error) })}</Notice>}
      </div>
      <ViewBar board={board} view={view} data={data} link={link} />
      <div ref={frame} aria-busy={data.isBehind} className="board-body relative min-h-0 flex-1">
        {width > 0 &&
          (width < NARROW_WIDTH ? (
            <BoardList {...layout} isSelectable={false} />
          ) : (
            <BoardCanvas {...layout} />
          ))}
      </div>
    </>
  );
}

/** A board that anyone with its link can read. */
export default function SharedPage(): ReactNode {
  const token = useLinkToken();
  const query = useQuery({
    queryKey: ["/shared/board", token],
    queryFn: () => api.request("POST", "/shared/board", { body: { token } }),
  });
  if (hasStatus(query.error, 404) || hasStatus(query.error, 422)) return <DeadLink />;
  return <Loaded query={query}>{(linked) => <SharedBoard key={token} token={token} {...linked} />}</Loaded>;
}
