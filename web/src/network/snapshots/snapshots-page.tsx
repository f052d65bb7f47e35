import { type ReactNode, useState } from "react";
import { useCanWrite } from "../../lib/me.ts";
import { useList } from "../../lib/queries.ts";
import { ChangesSection } from "./changes-section.tsx";
import { ImportSection } from "./import-section.tsx";
import { SnapshotsSection } from "./snapshots-section.tsx";
import { UnparsedSection } from "./unparsed-section.tsx";

export default function SnapshotsPage(): ReactNode {
  const [shown, show] = useState<{ id?: string; isImported?: boolean }>({});
  const newest = useList("/network/snapshots").data?.[0];
  // What was just imported may be the last part of a collection.
  const snapshotId = shown.isImported && shown.id === newest?.id ? undefined : shown.id;
  return (
    <>
      {useCanWrite() && <ImportSection onChange={(id) => show({ id, isImported: true })} />}
      <ChangesSection snapshotId={snapshotId} />
      <UnparsedSection />
      <SnapshotsSection onPick={(id) => show({ id })} />
    </>
  );
}
