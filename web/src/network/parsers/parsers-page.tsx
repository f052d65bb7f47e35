import { useMutation } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Parser, ParserSummary } from "../../../../src/modules/network/contract/parsers.ts";
import { api } from "../../lib/api.ts";
import { useCanWrite } from "../../lib/me.ts";
import { refreshUnder, useGet } from "../../lib/queries.ts";
import { showError } from "../../lib/toasts.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { SearchField } from "../../ui/fields.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Modal } from "../../ui/modal.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { ParserEditor } from "./parser-editor.tsx";

const LISTED_AT_ONCE = 100;

function ImportButton(): ReactNode {
  const { t } = useTranslation("parsers");
  const picker = useRef<HTMLInputElement>(null);
  const upload = useMutation({
    mutationFn: (body: File) => api.request("POST", "/parsers/imported", { body }),
    onSuccess: () => refreshUnder("/parsers"),
    onError: showError,
  });
  const report = upload.data;
  return (
    <>
      <Button title={t("importText")} busy={upload.isPending} onClick={() => picker.current?.click()}>
        {t("import")}
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".zip"
        hidden
        aria-label={t("zip")}
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          target.value = "";
        }}
      />
      {report && (
        <Modal
          title={t("importTitle")}
          description={t("imported", { imported: report.imported, refused: report.refused.length })}
          onClose={upload.reset}
        >
          {report.refused.map(({ line, reason }) => (
            <p key={line} className="wrap-anywhere">
              {t("indexLine", { line, reason })}
            </p>
          ))}
        </Modal>
      )}
    </>
  );
}

function ParserList({ parsers, onOpen }: { parsers: ParserSummary[]; onOpen(id: string): void }): ReactNode {
  const { t } = useTranslation(["parsers", "common"]);
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(LISTED_AT_ONCE);
  const words = search.toLowerCase().split(/\s+/);
  const found = parsers.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  return (
    <div className="grid grid-cols-1 gap-3">
      <SearchField label={t("search")} value={search} onChange={(event) => setSearch(event.target.value)} />
      {found.length === 0 && <EmptyState icon={SearchX} title={t("noMatches")} />}
      <ul className="divide-y overflow-hidden rounded-xl border bg-raised empty:hidden">
        {found.slice(0, shown).map(({ id, origin, platform, command }) => (
          <li key={id}>
            <button
              type="button"
              onClick={() => onOpen(id)}
              className="flex w-full items-center gap-3 px-4 py-2.5 text-left -outline-offset-2 hover:bg-wash"
            >
              <span className="wrap-anywhere min-w-0 flex-1">
                <span className="block font-mono text-[13px]">{command}</span>
                <span className="block text-muted text-xs">{platform}</span>
              </span>
              <Badge tone={origin === "saved" ? "good" : "plain"}>{t(`origin_${origin}`)}</Badge>
            </button>
          </li>
        ))}
      </ul>
      {found.length > shown && (
        <Button variant="ghost" onClick={() => setShown(shown + LISTED_AT_ONCE)}>
          {t("common:loadMore")}
        </Button>
      )}
    </div>
  );
}

export default function ParsersPage(): ReactNode {
  const { t } = useTranslation(["parsers", "common"]);
  const list = useGet("/parsers");
  const [editing, setEditing] = useState<{ parser?: Parser }>();
  const open = (id: string): Promise<unknown> =>
    api
      .request("GET", "/parsers/{parser_id}", { params: { parser_id: id } })
      .then((parser) => setEditing({ parser }), showError);
  const actions = (
    <>
      {useCanWrite() && <ImportButton />}
      <Button variant="primary" onClick={() => setEditing({})}>
        {t("new")}
      </Button>
    </>
  );
  return (
    <>
      <div className="flex justify-end gap-2">{actions}</div>
      <Loaded query={list}>{({ items }) => <ParserList parsers={items} onOpen={open} />}</Loaded>
      {editing && (
        <ParserEditor key={editing.parser?.id} {...editing} onClose={() => setEditing(undefined)} />
      )}
    </>
  );
}
