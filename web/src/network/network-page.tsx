import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useCanWrite } from "../account/me.ts";
import { Page } from "../shell/page.tsx";
import { ChangesSection } from "./changes-section.tsx";
import { ImportSection } from "./import-section.tsx";
import { SnapshotsSection } from "./snapshots-section.tsx";
import { UnparsedSection } from "./unparsed-section.tsx";

export default function NetworkPage(): ReactNode {
  const { t } = useTranslation();
  const [snapshotId, setSnapshotId] = useState<string>();
  return (
    <Page title={t("network")}>
      {useCanWrite() && <ImportSection onChange={setSnapshotId} />}
      <ChangesSection snapshotId={snapshotId} />
      <UnparsedSection />
      <SnapshotsSection onPick={setSnapshotId} />
    </Page>
  );
}
