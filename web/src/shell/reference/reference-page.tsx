import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api } from "../../lib/api.ts";
import { MeContext } from "../../lib/me.ts";
import { SearchField } from "../../ui/fields.tsx";
import { Page, Section } from "../../ui/page.tsx";
import { EmptyState, ErrorState, Loading } from "../../ui/states.tsx";
import { type OpenApiDocument, operationsOf } from "./openapi.ts";
import { OperationView } from "./operation-view.tsx";

const DOCUMENT_PATH = "/openapi.json";

function Routes({ document }: { document: OpenApiDocument }): ReactNode {
  const { t } = useTranslation("reference");
  const [filter, setFilter] = useState("");
  const words = filter.toLowerCase().split(/\s+/);
  const found = operationsOf(document).filter(({ method, path, summary, tags }) =>
    words.every((word) => `${method} ${path} ${summary} ${tags}`.toLowerCase().includes(word)),
  );
  return (
    <>
      <div className="grid gap-2">
        <h2 className="font-semibold text-2xl tracking-tight">{`Signalbox API ${document.info.version}`}</h2>
        <p className="text-muted leading-6">{t("introduction")}</p>
        <SearchField
          label={t("filter")}
          className="mt-2"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </div>
      {[...Map.groupBy(found, ({ tags }) => tags?.[0] ?? "")].map(([tag, operations]) => (
        <Section key={tag} title={tag}>
          {operations.map((operation) => (
            <OperationView
              key={`${operation.method} ${operation.path}`}
              operation={operation}
              document={document}
            />
          ))}
        </Section>
      ))}
      {found.length === 0 && <EmptyState icon={SearchX} title={t("noMatches")} />}
    </>
  );
}

export default function ReferencePage(): ReactNode {
  const { t } = useTranslation(["common", "signIn"]);
  const isSignedIn = use(MeContext) !== undefined;
  const { data, error, refetch } = useQuery({
    queryKey: ["openapi"],
    // The contract does not describe the document's contents, since OpenAPI itself defines them.
    queryFn: () =>
      api.fetch("GET", DOCUMENT_PATH).then((response): Promise<OpenApiDocument> => response.json()),
  });
  const actions = (
    <div className="flex gap-4 text-accent *:hover:underline">
      <a href={DOCUMENT_PATH}>openapi.json</a>
      {!isSignedIn && <Link href="/sign-in">{t("signIn:signIn")}</Link>}
    </div>
  );
  return (
    <Page title={t("apiReference")} actions={actions}>
      {data && <Routes document={data} />}
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />)}
    </Page>
  );
}
