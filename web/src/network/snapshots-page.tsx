import { type ReactNode, useState } from "react";
import { useCanWrite } from "../account/me.ts";
import { ChangesSection } from "./changes-section.tsx";
import { ImportSection } from "./import-section.tsx";
import { SnapshotsSection } from "./snapshots-section.tsx";
import { UnparsedSection } from "./unparsed-section.tsx";

export default function SnapshotsPage(): ReactNode {
  const [snapshotId, setSnapshotId] = useState<string>();
  return (
    <>
      {useCanWrite() && <ImportSection onChange={setSnapshotId} />}
      <ChangesSection snapshotId={snapshotId} />
      <UnparsedSection />
      <SnapshotsSection onPick={setSnapshotId} />
    </>
  );
}
