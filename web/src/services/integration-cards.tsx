import { Braces, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Preset } from "../../../src/modules/services/contract/services.ts";
import { Section } from "../ui/page.tsx";
import { INTEGRATIONS, PRESETS } from "./integrations.ts";

/** The card for any other API gives no preset. */
export function IntegrationCards({
  onChoose,
}: {
  onChoose(card: HTMLElement, preset?: Preset): void;
}): ReactNode {
  const { t } = useTranslation("integrations");
  const card = (title: string, Icon: LucideIcon, preset?: Preset): ReactNode => (
    <button
      key={title}
      type="button"
      className="flex items-start gap-3 rounded-lg p-3 text-left hover:bg-panel"
      onClick={(event) => onChoose(event.currentTarget, preset)}
    >
      <span className="rounded-lg border bg-panel p-2 text-accent">
        <Icon />
      </span>
      <span className="min-w-0">
        <span className="block font-medium">{title}</span>
        <span className="block text-[13px] text-muted">{t(`about_${preset ?? "other"}`)}</span>
      </span>
    </button>
  );
  return (
    <Section title={t("add")}>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(13rem,1fr))] p-1.5">
        {PRESETS.map((preset) => card(INTEGRATIONS[preset].title, INTEGRATIONS[preset].icon, preset))}
        {card(t("other"), Braces)}
      </div>
    </Section>
  );
}
