import "./styles.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { Tooltip } from "radix-ui";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { App } from "./app.tsx";
import { queryClient } from "./lib/api.ts";
import { startTranslations } from "./lib/i18n.ts";
import { BASE_PATH } from "./lib/navigation.ts";
import { applyPreferences } from "./lib/preferences.ts";
import { ErrorBoundary } from "./ui/error-boundary.tsx";
import { Toasts } from "./ui/toasts.tsx";

// Dialogs and menus add style elements, which the content security policy admits only with this.
setNonce(document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? "");
startTranslations();
applyPreferences();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={400}>
        <Router base={BASE_PATH}>
          <ErrorBoundary>
            <App />
          </ErrorBoundary>
        </Router>
        <Toasts />
      </Tooltip.Provider>
    </QueryClientProvider>
  </StrictMode>,
);
