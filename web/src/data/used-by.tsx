import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { TableUsage } from "../../../src/modules/data/contract/usage.ts";
import { Notice } from "../ui/notice.tsx";

/** Names the boards that a change to a table may break. */
export function UsedBy({ usage }: { usage: TableUsage | undefined }): ReactNode {
  const { t } = useTranslation("data");
  if (!usage || usage.boards.length + usage.private_boards === 0) return null;
  return (
    <Notice>
      <p className="text-caution">{t("usedBy")}</p>
      <ul className="mt-1 max-h-40 list-inside list-disc overflow-y-auto text-ink">
        {usage.boards.map(({ id, title }) => (
          <li key={id}>{title}</li>
        ))}
        {usage.private_boards > 0 && <li>{t("privateBoards", { count: usage.private_boards })}</li>}
      </ul>
    </Notice>
  );
}
