import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { SignInPage } from "./accounts/account/sign-in-page.tsx";
import { MeContext, meQuery } from "./lib/me.ts";
import { PAGES } from "./pages.ts";
import { Shell } from "./shell/shell.tsx";
import { ErrorState, Loading } from "./ui/states.tsx";

const SignUpPage = lazy(() => import("./accounts/account/sign-up-page.tsx"));

/** These fill the window, whether or not anyone is signed in. */
const STANDALONE = {
  "/join": lazy(() => import("./accounts/account/join-page.tsx")),
  "/reset-password": lazy(() => import("./accounts/account/reset-password-page.tsx")),
  "/shared": lazy(() => import("./boards/shared-page.tsx")),
  "/operator/*?": lazy(() => import("./admin/operator/operator-area.tsx")),
};

function FullWindow({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="flex h-dvh flex-col">
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </main>
  );
}

function SignedOut(): ReactNode {
  return (
    <FullWindow>
      <Switch>
        {PAGES.filter((page) => page.isPublic).map(({ path, component }) => (
          <Route key={path} path={path} component={component} />
        ))}
        <Route path="/sign-up" component={SignUpPage} />
        {/* The address stays as it is, so signing in leads to the page that was asked for. */}
        <Route component={SignInPage} />
      </Switch>
    </FullWindow>
  );
}

function MembersApp(): ReactNode {
  const { data: me, error, refetch } = useQuery(meQuery);
  if (me === null) return <SignedOut />;
  if (me === undefined) {
    return <FullWindow>{error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />}</FullWindow>;
  }
  return (
    <MeContext value={me}>
      <Switch>
        <Route path={/^\/sign-(in|up)$/}>
          <Redirect to="/" replace />
        </Route>
        <Route>
          <Shell />
        </Route>
      </Switch>
    </MeContext>
  );
}

export function App(): ReactNode {
  return (
    <Switch>
      {Object.entries(STANDALONE).map(([path, Component]) => (
        <Route key={path} path={path}>
          <FullWindow>
            <Component />
          </FullWindow>
        </Route>
      ))}
      <Route component={MembersApp} />
    </Switch>
  );
}
