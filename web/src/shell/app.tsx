import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { MeContext, meQuery } from "../lib/me.ts";
import { registered } from "../lib/module.ts";
import { ErrorState, Loading } from "../ui/states.tsx";
import { Shell } from "./shell.tsx";
import { SignInPage } from "./sign-in/sign-in-page.tsx";

const SignUpPage = lazy(() => import("./sign-in/sign-up-page.tsx"));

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
        {registered("pages")
          .flat()
          .filter((page) => page.isPublic)
          .map(({ path, component }) => (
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
      {registered("standalonePages")
        .flatMap((pages) => Object.entries(pages))
        .map(([path, Component]) => (
          <Route key={path} path={`${path}/*?`}>
            <FullWindow>
              <Component />
            </FullWindow>
          </Route>
        ))}
      <Route component={MembersApp} />
    </Switch>
  );
}
