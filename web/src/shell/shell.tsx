import { Compass } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, Suspense, useState, useSyncExternalStore } from "react";
import { useTranslation } from "react-i18next";
import { Route, Switch, useRoute } from "wouter";
import { ChatPage } from "../chat/chat-page.tsx";
import { useMe } from "../lib/me.ts";
import { pagesFor, registered } from "../lib/module.ts";
import { ErrorBoundary } from "../ui/error-boundary.tsx";
import { HasDrawerContext, Page } from "../ui/page.tsx";
import { EmptyState, Loading } from "../ui/states.tsx";
import { Sidebar } from "./sidebar.tsx";
import { SuspendedPage } from "./suspended-page.tsx";

const wideScreen = matchMedia("(min-width: 48rem)");

function watchWidth(onChange: () => void): () => void {
  wideScreen.addEventListener("change", onChange);
  return () => wideScreen.removeEventListener("change", onChange);
}

function CurrentPage(): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  const [isHome] = useRoute("/");
  const [isThread, params] = useRoute("/threads/:id");
  if ((isHome || isThread) && me.tenant.suspended) return <SuspendedPage />;
  // One element for both, so that the message box keeps its focus when a new chat becomes a thread.
  if (isHome || isThread) return <ChatPage threadId={params?.id ?? null} />;
  return (
    <Switch>
      {pagesFor(me, registered("pages").flat()).map(({ path, component: Component }) => (
        <Route key={path} path={`${path}/*?`}>
          <ErrorBoundary key={path}>
            <Suspense fallback={<Loading />}>
              <Component />
            </Suspense>
          </ErrorBoundary>
        </Route>
      ))}
      <Route>
        <Page title={t("notFound")}>
          <EmptyState icon={Compass} title={t("notFound")} text={t("notFoundText")} />
        </Page>
      </Route>
    </Switch>
  );
}

export function Shell(): ReactNode {
  const { t } = useTranslation();
  const isWide = useSyncExternalStore(watchWidth, () => wideScreen.matches);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  return (
    <div className="flex h-dvh">
      <a href="#main" className="popup fixed -top-20 left-2 px-3 py-2 focus:top-2">
        {t("skipToContent")}
      </a>
      <Dialog.Root open={isDrawerOpen} onOpenChange={setDrawerOpen}>
        {isWide ? (
          <div className="w-68 shrink-0 border-r">
            <Sidebar />
          </div>
        ) : (
          <Dialog.Portal>
            <Dialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
            <Dialog.Content
              aria-describedby={undefined}
              className="fixed inset-y-0 left-0 z-40 w-76 max-w-[85vw] shadow-xl"
            >
              <Dialog.Title className="sr-only">{t("sidebar")}</Dialog.Title>
              <Sidebar onClose={() => setDrawerOpen(false)} />
            </Dialog.Content>
          </Dialog.Portal>
        )}
        <main id="main" tabIndex={-1} className="isolate flex min-w-0 flex-1 flex-col outline-none">
          <HasDrawerContext value={!isWide}>
            <CurrentPage />
          </HasDrawerContext>
        </main>
      </Dialog.Root>
    </div>
  );
}
