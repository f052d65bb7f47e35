import { ImageOff } from "lucide-react";
import { memo, type ReactNode, useDeferredValue } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import { Link } from "wouter";
import { registered } from "../lib/module.ts";
import { BASE_PATH } from "../lib/navigation.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { Slot } from "../ui/slot.tsx";

const PLUGINS = [remarkGfm, remarkCjkFriendly];

/** Whether a link leads to one of the app's pages, or to one item on it. Opening such a page changes nothing. */
function isAppPage(href: string): boolean {
  const page = /^\/app(\/[\w-]+)(\/[\w-]+)?(\?|$)/.exec(href)?.[1];
  return registered("pages")
    .flat()
    .some(({ path }) => path === page);
}

export function SafeLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (href && isAppPage(href)) return <Link href={href.slice(BASE_PATH.length)}>{children}</Link>;
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

type Element = NonNullable<ExtraProps["node"]>;

const elementsIn = (parent?: Element): Element[] =>
  parent?.children.filter((child) => child.type === "element") ?? [];

const textOf = ({ children }: Element): string =>
  children
    .map((child) => (child.type === "element" ? textOf(child) : "value" in child ? child.value : ""))
    .join("");

/** A number only if it would be written the same way again, so `007` and `17.10` stay text. */
const cellOf = (text: string): string | number =>
  /^-?[\d.]{1,15}$/.test(text) && String(Number(text)) === text ? Number(text) : text;

function Table({ node, children }: ExtraProps & { children?: ReactNode }): ReactNode {
  const [columns = [], ...rows] = elementsIn(node)
    .flatMap(elementsIn)
    .map((row) => elementsIn(row).map(textOf));
  const table = { columns, rows: rows.map((row) => row.map(cellOf)) };
  return (
    <div className="overflow-hidden rounded-xl border">
      <ScrollArea className="more-sideways">
        <table>{children}</table>
      </ScrollArea>
      <div className="flex justify-end border-t bg-panel px-1 py-0.5 empty:hidden">
        <Slot name="tableActions" props={table} isReversed />
      </div>
    </div>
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
  table: Table,
  pre({ node }) {
    const [code] = node?.children ?? [];
    if (code?.type !== "element") return null;
    const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1];
    return <CodeBlock code={textOf(code).replace(/\n$/, "")} language={language} />;
  },
};

const PLAIN_COMPONENTS: Components = { ...COMPONENTS, table: "table" };

interface MarkdownProps {
  text: string;
  /** Its tables have no buttons, which need a sign-in. */
  isPlain?: boolean;
}

const Rendered = memo(({ text, isPlain }: MarkdownProps) => (
  <ReactMarkdown remarkPlugins={PLUGINS} components={isPlain ? PLAIN_COMPONENTS : COMPONENTS}>
    {text}
  </ReactMarkdown>
));

/** HTML in the text is shown as text. Parsing yields to typing and scrolling while an answer streams. */
export function Markdown({ text, isPlain }: MarkdownProps): ReactNode {
  return (
    <div className="markdown">
      <Rendered text={useDeferredValue(text)} isPlain={isPlain} />
    </div>
  );
}
