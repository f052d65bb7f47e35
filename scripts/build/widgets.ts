import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

function scriptOf(entry: string, define: Record<string, string> = {}): string {
  const options = { bundle: true, format: "iife", target: "es2022", minify: true, write: false } as const;
  return buildSync({ ...options, entryPoints: [entry], define }).outputFiles[0]?.text ?? "";
}

/** What runs a custom widget, and the page of its frame. The page is whole, since its policy lets it load nothing. */
export function buildWidgetHost(): { runtime: string; framePage: string } {
  const runtime = scriptOf("web/src/boards/widgets/worker/runtime.ts");
  const script = scriptOf("web/src/boards/widgets/frame/main.ts", {
    WIDGET_RUNTIME: JSON.stringify(runtime),
  });
  const page = readFileSync("web/src/boards/widgets/frame/page.html", "utf8");
  return { runtime, framePage: page.replace("</script>", (end) => script + end) };
}
