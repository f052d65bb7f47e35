import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  base: "/app/",
  logLevel: "warn",
  plugins: [react(), tailwindcss()],
  // The worker puts a fresh nonce here on each request.
  html: { cspNonce: "{{nonce}}" },
  build: {
    outDir: "../dist/web/app",
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // A test holds the first load to its budget, in gzipped bytes.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: {
      // Libraries carry directives for React's compiler, which this build does not use.
      onLog: (level, log, show) => (log.code === "MODULE_LEVEL_DIRECTIVE" ? undefined : show(level, log)),
    },
  },
});
