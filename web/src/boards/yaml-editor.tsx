import { yaml } from "@codemirror/lang-yaml";
import { setDiagnostics } from "@codemirror/lint";
import { useMutation, useQuery } from "@tanstack/react-query";
import CodeMirror, { EditorView } from "@uiw/react-codemirror";
import { getNonce } from "get-nonce";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board, Problem } from "../../../src/modules/boards/contract/boards.ts";
import { api, hasStatus } from "../lib/api.ts";
import { readDraft, SOURCE, useDraft } from "../lib/drafts.ts";
import { dotted } from "../lib/format.ts";
import { refresh } from "../lib/queries.ts";
import { useShownTheme } from "../lib/shown-theme.ts";
import { useDebounced } from "../lib/use-debounced.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { Notice } from "../ui/notice.tsx";
import { changeBoard } from "./use-board.ts";

const NO_PROBLEMS: Problem[] = [];

/** Unsaved text, with the text that it began as. */
interface Draft {
  text: string;
  base: string;
}

function useProblems(boardId: string, text: string | undefined): Problem[] {
  const settled = useDebounced(text);
  const { data } = useQuery({
    queryKey: ["board problems", boardId, settled],
    queryFn: ({ signal }) =>
      api.request("POST", "/boards/{board_id}/validate", {
        params: { board_id: boardId },
        body: { yaml: settled },
        signal,
      }),
    enabled: settled !== undefined,
    gcTime: 0,
    placeholderData: (previous) => previous,
  });
  return (text !== undefined && settled !== undefined && data?.problems) || NO_PROBLEMS;
}

const lineIn = ({ state: { doc } }: EditorView, line = 1) => doc.line(Math.max(1, Math.min(line, doc.lines)));

export default function YamlEditor({ board }: { board: Board }): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const { id, revision, can_edit } = board;
  const draftId = `${SOURCE}board/${id}`;
  const [draft, keep] = useDraft<Draft>(draftId);
  const problems = useProblems(id, draft?.text);
  const [view, setView] = useState<EditorView>();
  const hasMovedOn = draft !== undefined && draft.base !== board.yaml;
  const setDraft = (text: string, base: string): void => keep(text === base ? undefined : { text, base });
  const save = useMutation({
    mutationFn: (text: string) =>
      changeBoard(
        api.request("PUT", "/boards/{board_id}", {
          params: { board_id: id },
          body: { yaml: text, revision },
        }),
      ),
    onSuccess(saved, sent) {
      const typed = readDraft<Draft>(draftId)?.text ?? sent;
      setDraft(typed === sent ? saved.yaml : typed, saved.yaml);
    },
    onError: () => refresh("/boards/{board_id}", { params: { board_id: id } }),
  });
  const extensions = useMemo(
    () => [
      yaml(),
      EditorView.lineWrapping,
      EditorView.cspNonce.of(getNonce() ?? ""),
      EditorView.contentAttributes.of({ "aria-label": "YAML", tabindex: "0" }),
    ],
    [],
  );

  useEffect(() => {
    if (!view) return;
    const marks = problems.map(({ line, message }) => {
      const { from, to, text } = lineIn(view, line);
      return { from: from + Math.max(0, text.search(/\S/)), to, message, severity: "error" as const };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, problems]);

  function goToLine(line: number | undefined): void {
    view?.dispatch({ selection: { anchor: lineIn(view, line).to }, scrollIntoView: true });
    view?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "s" || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    if (draft && !hasMovedOn) save.mutate(draft.text);
  }

  return (
    <div className="flex h-full flex-col">
      <CodeMirror
        value={draft?.text ?? board.yaml}
        onChange={(text) => {
          save.reset();
          setDraft(text, draft?.base ?? board.yaml);
        }}
        onCreateEditor={setView}
        onKeyDown={onKeyDown}
        readOnly={!can_edit}
        extensions={extensions}
        theme={useShownTheme()}
        indentWithTab={false}
        height="100%"
        className="yaml-editor min-h-0 flex-1"
      />
      {can_edit && (
        <div className="grid gap-2 border-t p-3">
          <ul aria-label={t("problems")} aria-live="polite" className="max-h-28 overflow-y-auto empty:hidden">
            {[...problems.entries()].map(([at, { line, path, message }]) => (
              <li key={at}>
                <button
                  type="button"
                  className="wrap-anywhere py-0.5 text-left text-[13px] text-danger hover:underline"
                  onClick={() => goToLine(line)}
                >
                  {dotted(line && t("line", { line }), path, message)}
                </button>
              </li>
            ))}
          </ul>
          {hasMovedOn && !save.isPending && <Notice isError>{t("movedOn")}</Notice>}
          {save.error && !hasStatus(save.error, 409) && problems.length === 0 && (
            <ErrorNotice error={save.error} />
          )}
          <div className="flex flex-wrap items-center justify-end gap-2">
            <span role="status" className="flex-1 text-muted text-xs">
              {t(draft ? "unsaved" : "common:saved")}
            </span>
            <Button disabled={!draft} onClick={() => setDraft(board.yaml, board.yaml)}>
              {t("discard")}
            </Button>
            <Button
              variant={hasMovedOn ? "danger" : "primary"}
              disabled={!draft}
              busy={save.isPending}
              onClick={() => draft && save.mutate(draft.text)}
            >
              {t(hasMovedOn ? "overwrite" : "common:save")}
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}
