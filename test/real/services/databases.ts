// Starts PostgreSQL, MySQL and MariaDB on loopback, each with TLS from a private CA and the same small database.
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  copyFileSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "es-toolkit";
import mysql from "mysql2/promise";
import { findPostgres, startPostgres } from "../../support/postgres.ts";
import { freePort, launch, scratchFolder } from "../../support/server.ts";
import { install, programPath, unpack } from "../programs.ts";

/** Of every role. It has characters that a URL must encode. */
export const PASSWORD = "p@ss/w0rd #9f3a";

const SITES = ["lisbon", "oslo", "taipei"];

export const TICKETS = range(1, 601).map((id) => ({
  id,
  site: SITES[(id * id + Math.floor(id / 7)) % 3],
  status: id % 4 === 0 ? "open" : "closed",
  cost: ((id * 37) % 5000) / 100,
}));

const SEED = `
  CREATE TABLE sites (id int PRIMARY KEY, name varchar(40) NOT NULL UNIQUE, snmp_password varchar(40));
  INSERT INTO sites VALUES ${SITES.map((name, at) => `(${at + 1}, '${name}', 'Xk29-${name}-77q')`)};
  CREATE TABLE tickets (id int PRIMARY KEY, site_id int NOT NULL, status varchar(10), cost decimal(10,2),
    FOREIGN KEY (site_id) REFERENCES sites (id));
  INSERT INTO tickets VALUES ${TICKETS.map(({ id, site, status, cost }) => `(${id}, ${SITES.indexOf(site) + 1}, '${status}', ${cost})`)};`;

/** A CA, and a certificate of its for 127.0.0.1 alone. */
export function makeCertificates() {
  const folder = scratchFolder();
  const [ca, caKey, cert, key] = ["ca.pem", "ca.key", "server.pem", "server.key"].map((name) =>
    join(folder, name),
  );
  const request = (...args) =>
    execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", ...args], {
      stdio: "ignore",
    });
  request("-subj", "/CN=Test CA", "-keyout", caKey, "-out", ca);
  const extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  request("-subj", "/CN=database", "-keyout", key, "-out", cert, "-CA", ca, "-CAkey", caKey, ...extensions);
  return { ca, cert, key, dispose: () => rmSync(folder, { recursive: true }) };
}

/** `writer` may change every table. `admin` runs SQL as the superuser, and gives rows as objects. */
const described = (preset, port, database, parts) => ({
  preset,
  port,
  urlOf: (user = "writer", host = "127.0.0.1") => `${preset}://${user}@${host}:${port}/${database}`,
  ...parts,
});

export async function postgresDatabase(certificates) {
  const server = await startPostgres(findPostgres());
  const [{ data_directory: folder }] = await server.query("SHOW data_directory");
  if (certificates) {
    const { uid, gid } = statSync(folder);
    for (const [from, name] of [
      [certificates.cert, "server.crt"],
      [certificates.key, "server.key"],
    ]) {
      copyFileSync(from, join(folder, name));
      chownSync(join(folder, name), uid, gid);
      chmodSync(join(folder, name), 0o600);
    }
    await server.query("ALTER SYSTEM SET ssl = on");
  }
  writeFileSync(
    join(folder, "pg_hba.conf"),
    "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n",
  );
  await server.query(`${SEED}
    COMMENT ON TABLE tickets IS 'Support requests'; COMMENT ON COLUMN tickets.cost IS 'In euros';
    CREATE ROLE writer LOGIN PASSWORD '${PASSWORD}';
    GRANT ALL ON SCHEMA public TO writer; GRANT ALL ON ALL TABLES IN SCHEMA public TO writer;
    ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO writer; ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO writer`);
  server.stop();
  server.start();
  const port = Number(new URL(server.url).port);
  return described("postgres", port, "postgres", { folder, admin: server.query, dispose: server.dispose });
}

async function serveMysql(folder, program, args, env, { cert, key }) {
  const port = await freePort();
  const setUp = join(folder, "init.sql");
  writeFileSync(
    setUp,
    "CREATE USER admin@'127.0.0.1';\nGRANT ALL ON *.* TO admin@'127.0.0.1' WITH GRANT OPTION;\n",
  );
  const settings = {
    port,
    "bind-address": "127.0.0.1",
    socket: join(folder, "socket"),
    "init-file": setUp,
    "ssl-cert": cert,
    "ssl-key": key,
  };
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const running = launch(
    program,
    [...args, ...flags, "--skip-name-resolve", `--secure-file-priv=${folder}`],
    { env },
  );
  let connection;
  while (!connection) {
    if (running.ended) throw new Error(running.output);
    await sleep(100);
    connection = await mysql
      .createConnection({ host: "127.0.0.1", port, user: "admin", multipleStatements: true })
      .catch(() => undefined);
  }
  const admin = async (sql) => (await connection.query(sql))[0];
  await admin(`CREATE DATABASE support CHARACTER SET utf8mb4; USE support; ${SEED}
    ALTER TABLE tickets COMMENT 'Support requests', MODIFY cost decimal(10,2) COMMENT 'In euros';
    CREATE USER writer IDENTIFIED BY '${PASSWORD}'; GRANT ALL ON support.* TO writer`);
  async function dispose() {
    connection.destroy();
    await running.signal("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  }
  return described("mysql", port, "support", { folder, admin, dispose });
}

const commonFlags = (folder) => [
  "--no-defaults",
  `--user=${userInfo().username}`,
  `--datadir=${join(folder, "data")}`,
  `--tmpdir=${folder}`,
  "--innodb-use-native-aio=0",
  "--innodb-flush-log-at-trx-commit=0",
];

export function mysqlDatabase(certificates) {
  install("mysql", { conda: ["mysql-server=9.6.0"], pypi: [] });
  const [folder, program] = [scratchFolder(), programPath("mysql", "mysqld")];
  const args = [...commonFlags(folder), "--skip-log-bin"];
  execFileSync(program, [...args, "--initialize-insecure"], { stdio: "pipe" });
  return serveMysql(folder, program, [...args, "--mysqlx=OFF"], {}, certificates);
}

export function mariadbDatabase(certificates) {
  const prefix = unpack("mariadb", ["mariadb-server-core", "libaio1", "libnuma1", "liburing2"]);
  const [folder, program, share] = [
    scratchFolder(),
    join(prefix, "usr/sbin/mariadbd"),
    join(prefix, "usr/share/mysql"),
  ];
  const env = { LD_LIBRARY_PATH: globSync(join(prefix, "usr/lib/*-linux-gnu")).join(":") };
  const args = [...commonFlags(folder), `--lc-messages-dir=${share}`];
  mkdirSync(join(folder, "data"));
  const input = `CREATE DATABASE mysql;\nUSE mysql;\n${readFileSync(join(share, "mysql_system_tables.sql"), "utf8")}`;
  execFileSync(program, [...args, "--bootstrap"], { input, env, stdio: "pipe" });
  return serveMysql(folder, program, args, env, certificates);
}
