import { Menu } from "lucide-react";
import { Dialog } from "radix-ui";
import { createContext, type ReactNode, use, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../ui/button.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";

/** On a narrow screen the sidebar is a drawer, and each page's header opens it. */
export const HasDrawerContext = createContext(false);

interface PageHeaderProps {
  title: string;
  actions?: ReactNode;
}

export function PageHeader({ title, actions }: PageHeaderProps): ReactNode {
  const { t } = useTranslation();
  const hasDrawer = use(HasDrawerContext);
  useEffect(() => {
    document.title = `${title} · Signalbox`;
  }, [title]);
  return (
    <header className="flex h-13 shrink-0 items-center gap-2 border-b px-3 md:px-5">
      {hasDrawer && (
        <Dialog.Trigger asChild>
          <IconButton icon={Menu} label={t("openSidebar")} />
        </Dialog.Trigger>
      )}
      <h1 className="min-w-0 flex-1 truncate font-medium">{title}</h1>
      {actions}
    </header>
  );
}

/** The frame of every page beside the chat. */
export function Page({ children, ...header }: PageHeaderProps & { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader {...header} />
      <ScrollArea className="flex-1">
        <div className="mx-auto flex max-w-3xl flex-col gap-8 px-4 py-8">{children}</div>
      </ScrollArea>
    </>
  );
}

interface SectionProps {
  title: string;
  description?: string;
  children: ReactNode;
}

export function Section({ title, description, children }: SectionProps): ReactNode {
  return (
    <section>
      <h2 className="font-semibold text-base">{title}</h2>
      {description && <p className="mt-0.5 text-muted">{description}</p>}
      <div className="mt-3 divide-y rounded-xl border bg-raised">{children}</div>
    </section>
  );
}

export function SectionRow({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 p-4">
      <span className="font-medium">{label}</span>
      {children}
    </div>
  );
}
