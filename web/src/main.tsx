import "./styles.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { Tooltip } from "radix-ui";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { queryClient } from "./lib/api.ts";
import { startTranslations } from "./lib/i18n.ts";
import { installModules } from "./lib/module.ts";
import { BASE_PATH } from "./lib/navigation.ts";
import { applyPreferences } from "./lib/preferences.ts";
import { MODULES } from "./modules.ts";
import { App } from "./shell/app.tsx";
import { CORE_PAGES } from "./shell/core-pages.ts";
import english from "./strings.en.ts";
import { ErrorBoundary } from "./ui/error-boundary.tsx";
import { Toasts } from "./ui/toasts.tsx";

// Dialogs and menus add style elements, which the content security policy admits only with this.
setNonce(document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? "");
installModules([CORE_PAGES, ...MODULES]);
startTranslations(english, async () => (await import("./strings.zh.ts")).default);

void applyPreferences().then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <Tooltip.Provider delayDuration={400}>
          <Router base={BASE_PATH}>
            <ErrorBoundary>
              <App />
            </ErrorBoundary>
            <Toasts />
          </Router>
        </Tooltip.Provider>
      </QueryClientProvider>
    </StrictMode>,
  ),
);
