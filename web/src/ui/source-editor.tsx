import { setDiagnostics } from "@codemirror/lint";
import CodeMirror, { EditorView, type Extension } from "@uiw/react-codemirror";
import { getNonce } from "get-nonce";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { useShownTheme } from "../lib/shown-theme.ts";

const APP_LOOK = EditorView.theme({
  "&.cm-editor, &.cm-editor .cm-gutters, &.cm-editor .cm-activeLine": { background: "transparent" },
  "&.cm-editor .cm-gutters": { color: "var(--color-muted)" },
  // The usual underline is a data: URL, which the page's policy refuses.
  "&.cm-editor .cm-lintRange": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--color-danger)",
  },
});

interface SourceEditorProps {
  file: string;
  language: Extension | undefined;
  isReadOnly?: boolean;
  text: string;
  problems: { file?: string; line?: number | null; message: string }[] | undefined;
  onChange(text: string): void;
}

export function SourceEditor({
  file,
  language,
  isReadOnly,
  text,
  problems,
  onChange,
}: SourceEditorProps): ReactNode {
  const [view, setView] = useState<EditorView>();
  const extensions = useMemo(
    () => [
      language ?? [],
      APP_LOOK,
      EditorView.lineWrapping,
      EditorView.cspNonce.of(getNonce() ?? ""),
      EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
    ],
    [file, language],
  );
  useEffect(() => {
    if (!view) return;
    const { doc } = view.state;
    const diagnostics = (problems ?? []).flatMap(({ file: where, line, message }) => {
      if (where !== file || !line) return [];
      const { from, to } = doc.line(Math.min(line, doc.lines));
      return { from, to, message, severity: "error" as const };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [view, file, problems]);
  return (
    <CodeMirror
      value={text}
      readOnly={isReadOnly}
      theme={useShownTheme()}
      height="100%"
      className="min-h-48 flex-1 overflow-hidden rounded-xl border text-[13px]"
      indentWithTab={false}
      extensions={extensions}
      onCreateEditor={setView}
      onChange={onChange}
    />
  );
}
