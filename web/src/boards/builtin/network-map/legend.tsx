import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { CableShape, type Look, Outline } from "./shapes.tsx";
import type { Cable } from "./tiers.ts";

const STATES = ["up", "down", "unconfirmed"] as const;

const SAMPLE_WIRE = { path: "M0 8H34", middle: { x: 17, y: 8 } };

function Entry({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <li className="flex items-center gap-1.5">
      <svg data-painted width={34} height={16} aria-hidden="true">
        {children}
      </svg>
      {label}
    </li>
  );
}

/** Counts the cables in each state, and names each look that a device has. */
export function Legend({
  cables,
  looks,
  pathLabel,
}: {
  cables: Cable[];
  looks: [Look, string][];
  pathLabel?: string;
}): ReactNode {
  const { t } = useTranslation("boards");
  const hasStates = cables.some(({ state }) => state);
  return (
    <ul aria-label={t("legend")} className="flex flex-1 flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
      {hasStates &&
        STATES.map((state) => (
          <Entry
            key={state}
            label={t(`links_${state}`, { links: cables.filter((cable) => cable.state === state).length })}
          >
            <CableShape cable={{ state }} {...SAMPLE_WIRE} />
          </Entry>
        ))}
      {pathLabel && cables.some(({ isMarked }) => isMarked) && (
        <Entry label={pathLabel}>
          <CableShape cable={{ isMarked: true }} {...SAMPLE_WIRE} />
        </Entry>
      )}
      {looks.map(([look, label]) => (
        <Entry key={look} label={label}>
          <Outline look={look} x={5} y={2} width={24} height={12} />
        </Entry>
      ))}
    </ul>
  );
}
