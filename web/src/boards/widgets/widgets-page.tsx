import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import type { CustomWidgetSummary } from "../../../../src/modules/boards/contract/custom-widgets.ts";
import { dotted, formatTime } from "../../lib/format.ts";
import { change, refresh, useList } from "../../lib/queries.ts";
import { useDebounced } from "../../lib/use-debounced.ts";
import { LINK_BUTTON } from "../../ui/button.tsx";
import { SearchField } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Page, PageHeader, Section, SectionRow } from "../../ui/page.tsx";
import { ListingBadge } from "./listing-badge.tsx";
import { WidgetEditor } from "./widget-editor.tsx";
import { ExampleFrame } from "./widget-frame.tsx";

/** Few to a page, since each preview runs a frame and a worker. */
const PREVIEWS_PER_PAGE = 8;

async function withdraw(request: Promise<unknown>): Promise<void> {
  await request;
  await refresh("/marketplace");
}

function OwnRow({ widget: { id, name, listing, updated_at } }: { widget: CustomWidgetSummary }): ReactNode {
  const { t } = useTranslation(["widgets", "common"]);
  return (
    <SectionRow
      label={
        <>
          {name}
          <ListingBadge listing={listing} />
        </>
      }
      detail={dotted(id, formatTime(updated_at))}
    >
      <Link href={`/widgets?edit=${id}`} className={LINK_BUTTON}>
        {t("open")}
      </Link>
      {listing === "listed" && (
        <DialogButton
          label={t("unlist")}
          title={t("unlistTitle", { name })}
          description={t("unlistText")}
          submitLabel={t("unlist")}
          onSubmit={() =>
            withdraw(
              change("POST", "/widgets/{custom_widget_id}/unlist", { params: { custom_widget_id: id } }),
            )
          }
        />
      )}
      <DialogButton
        icon={Trash2}
        title={t("deleteTitle", { name })}
        description={t("deleteText")}
        submitLabel={t("common:delete")}
        isDestructive
        onSubmit={() =>
          withdraw(change("DELETE", "/widgets/{custom_widget_id}", { params: { custom_widget_id: id } }))
        }
      />
    </SectionRow>
  );
}

function Marketplace(): ReactNode {
  const { t } = useTranslation("widgets");
  const [words, setWords] = useState("");
  const q = useDebounced(words);
  const listed = useList("/marketplace", { query: { q, limit: PREVIEWS_PER_PAGE } });
  const search = (
    <SearchField label={t("search")} maxLength={200} onChange={(event) => setWords(event.target.value)} />
  );
  return (
    <Section title={t("marketplace")} description={t("marketplaceText")} action={search}>
      <LoadedList list={listed} empty={t(q ? "noMatches" : "noneListed")}>
        {(builds) => (
          <ul className="grid gap-4 p-4 sm:grid-cols-2">
            {builds.map((build) => (
              <li key={build.type} className="wrap-anywhere min-w-0">
                <div className="h-48 rounded-lg border p-2">
                  <ExampleFrame build={build} />
                </div>
                <h3 className="mt-2 font-medium">{build.name}</h3>
                <p className="text-[13px] text-muted">{build.description}</p>
                <code className="text-muted text-xs">{build.type}</code>
              </li>
            ))}
          </ul>
        )}
      </LoadedList>
    </Section>
  );
}

function Library(): ReactNode {
  const { t } = useTranslation("widgets");
  const own = useList("/widgets");
  return (
    <Page title={t("title")}>
      <Section title={t("own")} description={t("ownText")}>
        <LoadedList list={own} empty={t("noneOwn")}>
          {(widgets) => widgets.map((widget) => <OwnRow key={widget.id} widget={widget} />)}
        </LoadedList>
      </Section>
      <Marketplace />
    </Page>
  );
}

export default function WidgetsPage(): ReactNode {
  const { t } = useTranslation("widgets");
  const widgetId = useSearchParams()[0].get("edit");
  if (!widgetId) return <Library />;
  const back = (
    <Link href="/widgets" className={LINK_BUTTON}>
      {t("all")}
    </Link>
  );
  return (
    <>
      <PageHeader title={t("editor")} actions={back} />
      <WidgetEditor widgetId={widgetId} />
    </>
  );
}
