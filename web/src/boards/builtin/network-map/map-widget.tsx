import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Widget } from "../../../../../src/modules/boards/contract/boards.ts";
import type { ConfigOf } from "../../../../../src/modules/boards/contract/widgets.ts";
import type { Rows } from "../../../../../src/shared/tables.ts";
import { textIn } from "../rows.ts";
import { NetworkMap } from "./network-map.tsx";
import type { Cable } from "./tiers.ts";

type Config = ConfigOf<"network-graph">;

/** The widget's title and the legend. */
const TRIM_HEIGHT = 84;

/** A graph whose links have ports or a state is a network, and any other may be of anything. */
export const isMap = ({ source_port, target_port, state }: Config): boolean =>
  Boolean(source_port ?? target_port ?? state);

const stateOf = (written: string): Cable["state"] =>
  (["up", "down"] as const).find((state) => state === written.trim().toLowerCase()) ?? "unconfirmed";

export function MapWidget({
  data,
  config,
  title,
  size,
}: {
  data: Rows;
  config: Config;
  title: string;
  size: Widget["size"];
}): ReactNode {
  const { t } = useTranslation("boards");
  const cables = useMemo(() => {
    const { source, source_port, target, target_port, label } = config;
    return data.rows.flatMap((row): Cable[] => {
      const [device = "", port = "", peer = "", peerPort = "", remark] = [
        source,
        source_port,
        target,
        target_port,
        label,
      ].map((column) => textIn(data, row, column));
      const state = config.state ? stateOf(textIn(data, row, config.state)) : undefined;
      const note = [device, port, "–", peer, peerPort, state && `(${t(`link_${state}`)})`, remark]
        .filter(Boolean)
        .join(" ");
      return device && peer && device !== peer
        ? [{ device, interface: port, peer, peer_interface: peerPort, state, note }]
        : [];
    });
  }, [data, config, t]);
  return (
    <NetworkMap
      title={title}
      cables={cables}
      size={{ width: size.width - 2, height: size.height - TRIM_HEIGHT }}
      marks={[{ look: "marked", label: t("highlighted"), devices: config.highlight ?? [] }]}
    />
  );
}
