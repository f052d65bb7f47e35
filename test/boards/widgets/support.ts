import { randomUUID } from "node:crypto";

/** A word that no other test's widget has, since the marketplace is shared. */
export const uniqueWord = () => `w${randomUUID().slice(-12)}`;

export const GAUGE = `import { useState } from "preact/hooks";

export default function Gauge({ rows, config }: { rows: any[]; config: any }) {
  const [clicks, setClicks] = useState(0);
  const top = 4;
  return (
    <div style={{ paddingTop: top }}>
      <svg viewBox="0 0 100 10" height={20}><rect width={rows[0]?.[config.value]} height={10} fillOpacity={0.5} /></svg>
      {rows.map((row) => <p>{row[config.label]} is at {row[config.value]}</p>)}
      <button onClick={() => setClicks(clicks + 1)}>Clicked {clicks}</button>
    </div>
  );
}
`;

export const ROWS = { rows: [{ site: "Oslo", load: 61 }] };

/** Makes a widget whose first version has passed its check. */
export async function newWidget(owner, name = uniqueWord()) {
  const { id, files } = await owner.ok("POST", "/widgets", { name, description: "A gauge 仪表盘图" });
  const path = `/widgets/${id}`;
  const save = (changes) => owner.ok("PUT", `${path}/files`, { files: { ...files, ...changes } });
  const { build, problems } = await save({ "widget.tsx": GAUGE });
  if (!build) throw new Error(JSON.stringify(problems));
  const publish = (version = 1) => owner.request("POST", `${path}/publish`, { version });
  return { id, name, path, files, build, type: build.type, save, publish };
}
