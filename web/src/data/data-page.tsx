import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useRoute } from "wouter";
import { discardUpload, startUpload, useUploads } from "../chat/files/uploads.ts";
import { FileList } from "../files/public.ts";
import { useCanWrite } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { useList } from "../lib/queries.ts";
import { Button } from "../ui/button.tsx";
import { Segments } from "../ui/fields.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { PageBody, PageHeader } from "../ui/page.tsx";
import { PickFiles } from "../ui/pick-files.tsx";
import ImportDialog from "./import-dialog.tsx";
import { TablesView, tablePath } from "./tables-view.tsx";

const PLACE = "import";

/** Several files are imported one after another. Each is on the server only while its dialog is open. */
function Import(): ReactNode {
  const { t } = useTranslation("data");
  const [upload] = useUploads(PLACE);
  return (
    <>
      <PickFiles
        dropLabel={t("dropToImport")}
        onFiles={(files) => files.map((file) => startUpload(PLACE, file))}
      >
        {(open) => (
          <Button variant="primary" onClick={open}>
            <Upload />
            {t("import")}
          </Button>
        )}
      </PickFiles>
      {upload && (
        <ImportDialog
          key={upload.key}
          upload={upload}
          onImported={(name) => goTo(tablePath(name))}
          onClose={() => discardUpload(PLACE, upload)}
        />
      )}
    </>
  );
}

export default function DataPage(): ReactNode {
  const { t } = useTranslation(["data", "common"]);
  const [showsFiles] = useRoute("/data/files");
  const tables = useList("/tables");
  const actions = (
    <>
      <Segments
        label={t("view")}
        value={showsFiles ? "/data/files" : "/data"}
        onChange={(path) => goTo(path)}
        options={[
          { value: "/data", label: t("tables") },
          { value: "/data/files", label: t("files") },
        ]}
      />
      {useCanWrite() && <Import />}
    </>
  );
  return (
    <>
      <PageHeader title={t("data")} actions={actions} />
      {showsFiles ? (
        <PageBody>
          <FileList />
        </PageBody>
      ) : (
        <Loaded query={tables}>{(items) => <TablesView tables={items} />}</Loaded>
      )}
    </>
  );
}
