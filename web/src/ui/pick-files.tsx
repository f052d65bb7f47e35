import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

interface PickFilesProps {
  /** Shown over the page while files are dragged across it. */
  dropLabel: string;
  accept?: string;
  onFiles(files: File[]): void;
  /** The button that opens the browser's own picker. */
  children(open: () => void): ReactNode;
}

/** Takes files from a picker, or from a drop anywhere on the page. A page has one at most. */
export function PickFiles({ dropLabel, accept, onFiles, children }: PickFilesProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // Entering a child comes before leaving its parent, so the count is 0 only outside the window.
  const [depth, setDepth] = useState(0);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "dragenter") setDepth((before) => before + 1);
    if (event.type === "dragleave") setDepth((before) => Math.max(0, before - 1));
    if (event.type !== "drop") return;
    setDepth(0);
    onFiles([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <>
      {children(() => input.current?.click())}
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={accept}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would be no change.
          target.value = "";
        }}
      />
      {depth > 0 && (
        <div className="pointer-events-none fixed inset-0 z-60 bg-page/90 p-4">
          <div className="flex h-full flex-col items-center justify-center gap-3 rounded-2xl border-2 border-accent border-dashed font-medium text-accent text-base">
            <Upload className="size-7" />
            {dropLabel}
          </div>
        </div>
      )}
    </>
  );
}
