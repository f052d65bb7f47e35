import { Puzzle } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useRoute } from "wouter";
import type { BoardSummary } from "../../../src/modules/boards/contract/boards.ts";
import { api } from "../lib/api.ts";
import { dotted, formatDate } from "../lib/format.ts";
import { useCanWrite, useMe } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { useList } from "../lib/queries.ts";
import { readText } from "../lib/read-text.ts";
import { showError } from "../lib/toasts.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, LINK_BUTTON } from "../ui/button.tsx";
import { Field } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Page, Section, SectionRow } from "../ui/page.tsx";
import { PickFiles } from "../ui/pick-files.tsx";
import { Loading } from "../ui/states.tsx";
import { BoardMenu } from "./board-menu.tsx";
import { fetchEarly } from "./data-requests.ts";
import { boardPath } from "./panel-state.ts";
import { changeBoard, useBoard } from "./use-board.ts";

const BoardPage = lazy(() => import("./board-page.tsx"));

const create = async (body: { title?: string; yaml?: string }): Promise<void> =>
  goTo(boardPath((await changeBoard(api.request("POST", "/boards", { body }))).id));

const importFile = ([file]: File[]): unknown =>
  file &&
  readText(file)
    .then((yaml) => create({ yaml }))
    .catch(showError);

function BoardRow({ board }: { board: BoardSummary }): ReactNode {
  const { t } = useTranslation("boards");
  const isMine = useMe().user_id === board.user_id;
  const label = (
    <>
      <Link href={boardPath(board.id)} className="after:absolute after:inset-0">
        {board.title}
      </Link>
      {board.sharing !== "private" && <Badge>{t(isMine ? "shared" : "sharedWithYou")}</Badge>}
    </>
  );
  return (
    <div className="relative first:rounded-t-xl last:rounded-b-xl hover:bg-panel">
      <SectionRow
        label={label}
        detail={dotted(t("widgetCount", { count: board.widgets }), formatDate(board.updated_at))}
      >
        <span className="relative">
          <BoardMenu board={board} />
        </span>
      </SectionRow>
    </div>
  );
}

function BoardIndex(): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const boards = useList("/boards");
  const actions = useCanWrite() && (
    <div className="flex gap-2">
      <PickFiles dropLabel={t("dropToImport")} accept=".yaml,.yml" onFiles={importFile}>
        {(open) => <Button onClick={open}>{t("importYaml")}</Button>}
      </PickFiles>
      <DialogButton
        variant="primary"
        title={t("newBoard")}
        description={t("nameText")}
        submitLabel={t("common:create")}
        onSubmit={({ title }) => create({ title })}
      >
        <Field label={t("title")} name="title" maxLength={200} required />
      </DialogButton>
    </div>
  );
  const library = (
    <Link href="/widgets" className={LINK_BUTTON}>
      <Puzzle />
      {t("customWidgets")}
    </Link>
  );
  return (
    <Page title={t("boards")} actions={library}>
      <Section title={t("yourBoards")} description={t("boardsText")} action={actions}>
        <LoadedList list={boards} empty={t("noBoards")}>
          {(items) => items.map((board) => <BoardRow key={board.id} board={board} />)}
        </LoadedList>
      </Section>
    </Page>
  );
}

/** The board and its data are fetched while the code that draws them is still loading. */
function OneBoard({ id }: { id: string }): ReactNode {
  // Not in an effect, which React holds back for a moment after it has shown that the page is loading.
  useState(() => fetchEarly(id));
  const query = useBoard(id);
  return (
    <Suspense fallback={<Loading />}>
      <BoardPage id={id} query={query} />
    </Suspense>
  );
}

export default function BoardsPage(): ReactNode {
  const id = useRoute("/boards/:id")[1]?.id;
  return id ? <OneBoard key={id} id={id} /> : <BoardIndex />;
}
