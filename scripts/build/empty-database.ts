// Making a database takes PGlite seconds and memory that it never gives back, so a first start unpacks this one.
import { cpSync, createWriteStream, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { packTar } from "modern-tar/fs";

export async function copyEmptyDatabase(target: string): Promise<void> {
  const version = JSON.parse(readFileSync("package.json", "utf8")).dependencies["@electric-sql/pglite"];
  const folder = `.cache/pglite-${version}`;
  const archive = `${folder}.tar.gz`;
  if (!existsSync(archive)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await (await PGlite.create(folder)).close();
    await pipeline(packTar(folder), createGzip(), createWriteStream(`${archive}.partial`));
    renameSync(`${archive}.partial`, archive);
    rmSync(folder, { recursive: true });
  }
  cpSync(archive, target);
}
