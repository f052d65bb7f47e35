import { ImageOff } from "lucide-react";
import { memo, type ReactNode, useDeferredValue } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import { Link } from "wouter";
import { BASE_PATH } from "../lib/navigation.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";

const PLUGINS = [remarkGfm, remarkCjkFriendly];

/** The pages that an agent sends people to. Opening one changes nothing. */
const APP_PAGE = /^\/app\/(services(\/[\w-]+)?|approvals|changes|settings\/\w+)(\?|$)/;

function SafeLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (href && APP_PAGE.test(href)) return <Link href={href.slice(BASE_PATH.length)}>{children}</Link>;
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: SafeLink,
  // Loading an image would send whatever a model put in its address to a stranger.
  img: ({ src, alt }) => (
    <span className="text-muted">
      <ImageOff className="mr-1 inline align-[-2px]" />
      {alt || src}
    </span>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
  table: ({ children }) => (
    <ScrollArea className="more-sideways rounded-xl border">
      <table>{children}</table>
    </ScrollArea>
  ),
  pre({ node }) {
    const [code] = node?.children ?? [];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1];
    return <CodeBlock code={text.replace(/\n$/, "")} language={language} />;
  },
};

const Rendered = memo(({ text }: { text: string }) => (
  <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
    {text}
  </ReactMarkdown>
));

/** HTML in the text is shown as text. Parsing yields to typing and scrolling while an answer streams. */
export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <Rendered text={useDeferredValue(text)} />
    </div>
  );
}
