import { Circle, CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Widget } from "../../../src/modules/boards/contract/boards.ts";
import { IconButton } from "../ui/button.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import type { LayoutProps } from "./board-canvas.tsx";
import { WidgetActions } from "./editor/widget-actions.tsx";
import { inReadingOrder } from "./geometry.ts";
import { titleOf, WidgetCard } from "./widget-card.tsx";

const MOST_WIDTH = 720;
const MOST_HEIGHT = 480;

type ListProps = LayoutProps & { isSelectable: boolean };

function Item({
  widget,
  contents,
  selectedId,
  onSelect,
  width,
  isSelectable,
}: ListProps & { widget: Widget }): ReactNode {
  const { t } = useTranslation("boards");
  const item = useRef<HTMLLIElement>(null);
  const [isInView, setInView] = useState(false);
  const isSelected = widget.id === selectedId;
  const fitted = useMemo(
    () => ({
      ...widget,
      size: { width: Math.min(width, MOST_WIDTH) - 24, height: Math.min(widget.size.height, MOST_HEIGHT) },
    }),
    [widget, width],
  );
  useEffect(() => {
    const watcher = new IntersectionObserver((entries) => setInView(Boolean(entries.at(-1)?.isIntersecting)));
    if (item.current) watcher.observe(item.current);
    return () => watcher.disconnect();
  }, []);
  const select = isSelectable && (
    <>
      <WidgetActions widget={widget} hasError={Boolean(contents.get(widget.id)?.error)} />
      <IconButton
        icon={isSelected ? CircleCheck : Circle}
        label={t("select", { title: titleOf(widget) })}
        aria-pressed={isSelected}
        className="-mr-2.5 ml-1 aria-pressed:text-accent"
        onClick={() => onSelect(isSelected ? undefined : widget.id)}
      />
    </>
  );
  return (
    <li ref={item} style={{ height: fitted.size.height }}>
      <WidgetCard
        widget={fitted}
        content={contents.get(widget.id)}
        isSelected={isSelected}
        isHollow={!isInView}
        action={select}
      />
    </li>
  );
}

/** The widgets in one column, which a phone can show at full size. */
export function BoardList(props: ListProps): ReactNode {
  return (
    <ScrollArea className="h-full bg-panel">
      <ul className="mx-auto flex flex-col gap-3 p-3 pb-20" style={{ maxWidth: MOST_WIDTH }}>
        {inReadingOrder(props.board.nodes).map((widget) => (
          <Item key={widget.id} widget={widget} {...props} />
        ))}
      </ul>
    </ScrollArea>
  );
}
