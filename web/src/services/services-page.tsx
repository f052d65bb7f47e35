import { ChevronRight } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link, useRoute, useSearchParams } from "wouter";
import type { Preset, Service } from "../../../src/modules/services/contract/services.ts";
import { dotted } from "../lib/format.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page, Section, SectionRow } from "../ui/page.tsx";
import { ConnectorsSection } from "./connectors-section.tsx";
import { IntegrationCards } from "./integration-cards.tsx";
import { INTEGRATIONS, isDatabase } from "./integrations.ts";
import { useServices } from "./queries.ts";
import { RegisterDialog } from "./register-dialog.tsx";
import { ServicePage } from "./service-page.tsx";
import { StatusBadge } from "./service-status.tsx";

function ServiceRow({ service }: { service: Service }): ReactNode {
  const { t } = useTranslation("services");
  const { name, url, via, description, operations, readonly, sample, preset } = service;
  return (
    <Link
      href={`/services/${name}`}
      className="block -outline-offset-2 first:rounded-t-xl last:rounded-b-xl hover:bg-panel"
    >
      <SectionRow
        label={
          <>
            {name}
            {sample && <Badge>{t("sample")}</Badge>}
          </>
        }
        detail={dotted(
          preset && INTEGRATIONS[preset].title,
          url,
          via && t("viaName", { name: via }),
          !isDatabase(preset) && (description ? t("operations", { count: operations }) : t("noDescription")),
          t(readonly ? "readOnly" : "writable"),
        )}
      >
        <StatusBadge service={service} />
        <ChevronRight className="text-muted" />
      </SectionRow>
    </Link>
  );
}

function ServiceList(): ReactNode {
  const { t } = useTranslation(["services", "common"]);
  const services = useServices();
  const mayRegister = isAdmin(useMe());
  const [query, setQuery] = useSearchParams();
  const opener = useRef<HTMLElement>(null);
  const isRegistering = query.has("register");
  // Registering closes the dialog too, and has by then moved on to the service's page.
  const close = (): unknown => location.search && setQuery({}, { replace: true });
  function open(card: HTMLElement, preset?: Preset): void {
    opener.current = card;
    setQuery({ register: "", ...(preset && { preset }) }, { replace: true });
  }
  return (
    <Page title={t("services")}>
      {isRegistering && !mayRegister && <Notice>{t("registerAskAdmin")}</Notice>}
      <Section
        title={t("title")}
        description={t("text")}
        action={
          mayRegister && <Button onClick={(event) => open(event.currentTarget)}>{t("register")}</Button>
        }
      >
        <LoadedList list={services} empty={t(mayRegister ? "none" : "noneAskAdmin")}>
          {(items) => items.map((service) => <ServiceRow key={service.name} service={service} />)}
        </LoadedList>
      </Section>
      {mayRegister && <IntegrationCards onChoose={open} />}
      <ConnectorsSection />
      {isRegistering && mayRegister && <RegisterDialog given={query} opener={opener} onCancel={close} />}
    </Page>
  );
}

export default function ServicesPage(): ReactNode {
  const name = useRoute("/services/:name")[1]?.name;
  return name ? <ServicePage key={name} name={name} /> : <ServiceList />;
}
