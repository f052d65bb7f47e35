import { useQuery } from "@tanstack/react-query";
import { type ReactNode, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { MeContext, meQuery } from "./account/me.ts";
import { SignInPage } from "./account/sign-in-page.tsx";
import { PAGES } from "./pages.ts";
import { Shell } from "./shell/shell.tsx";
import { ErrorState, Loading } from "./ui/states.tsx";

function SignedOut(): ReactNode {
  return (
    <main className="flex h-dvh flex-col">
      <Suspense fallback={<Loading />}>
        <Switch>
          {PAGES.filter((page) => page.isPublic).map(({ path, component }) => (
            <Route key={path} path={path} component={component} />
          ))}
          {/* The address stays as it is, so signing in leads to the page that was asked for. */}
          <Route component={SignInPage} />
        </Switch>
      </Suspense>
    </main>
  );
}

export function App(): ReactNode {
  const { data: me, error, refetch } = useQuery(meQuery);
  if (me === null) return <SignedOut />;
  if (me === undefined) {
    return (
      <main className="flex h-dvh">
        {error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />}
      </main>
    );
  }
  return (
    <MeContext value={me}>
      <Switch>
        <Route path="/sign-in">
          <Redirect to="/" replace />
        </Route>
        <Route>
          <Shell />
        </Route>
      </Switch>
    </MeContext>
  );
}
