import widgetHost from "virtual:widget-host";
import { unlistedRoute } from "../../../../core/http/route.ts";
import { NONCE_PLACEHOLDER, newNonce, SECURITY_HEADERS } from "../../../../core/http/web-app.ts";
import { FRAME_PATH } from "../../contract/widget-frame.ts";

/** A custom widget's worker inherits this policy. `sandbox` gives the page an opaque origin even outside an iframe. */
const framePolicyWith = (nonce: string): string =>
  [
    "sandbox allow-scripts",
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join("; ");

/** The page in which a custom widget runs. */
export const frameRoute = unlistedRoute({ method: "GET", path: FRAME_PATH, access: "public" }, () => {
  const nonce = newNonce();
  return new Response(widgetHost.framePage.replace(NONCE_PLACEHOLDER, nonce), {
    headers: {
      ...SECURITY_HEADERS,
      "content-type": "text/html; charset=UTF-8",
      "x-frame-options": "SAMEORIGIN",
      "content-security-policy": framePolicyWith(nonce),
      "cache-control": "no-store",
    },
  });
});
