import { Menu } from "lucide-react";
import { Dialog } from "radix-ui";
import { createContext, type ReactNode, use, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./button.tsx";
import { ScrollArea } from "./scroll-area.tsx";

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

export function PageBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <ScrollArea className="min-w-0 flex-1">
      <div className="mx-auto flex max-w-3xl flex-col gap-8 px-4 py-8">{children}</div>
    </ScrollArea>
  );
}

/** The frame of every page beside the chat. */
export function Page({ children, ...header }: PageHeaderProps & { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader {...header} />
      <PageBody>{children}</PageBody>
    </>
  );
}

interface SectionProps {
  title: string;
  description?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, action, children }: SectionProps): ReactNode {
  return (
    <section>
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
        <div className="flex-1 basis-56">
          <h2 className="font-semibold text-base">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {action}
      </div>
      <div className="mt-3 divide-y rounded-xl border bg-raised">{children}</div>
    </section>
  );
}

interface SectionRowProps {
  label: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}

export function SectionRow({ label, detail, children }: SectionRowProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 p-4">
      <div className="wrap-anywhere min-w-0 flex-1 basis-44">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">{label}</div>
        {detail && <div className="mt-0.5 text-[13px] text-muted">{detail}</div>}
      </div>
      <div className="flex flex-wrap items-center gap-1.5">{children}</div>
    </div>
  );
}
