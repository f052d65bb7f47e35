// The team's own databases, which Signalbox only reads.
import { sumBy } from "es-toolkit";
import { type Program, taskOn, testHelper } from "../programs.ts";
import { hasFacts, hasRows, type Task } from "../task.ts";

interface Postgres {
  url: string;
  dispose(): void;
}

interface Mysql {
  url: string;
  password: string;
  tickets: { site: string; status: string; cost: number }[];
  dispose(): Promise<void>;
}

const SHOP = `
  CREATE TABLE customers (id int PRIMARY KEY, name text NOT NULL);
  CREATE TABLE orders (id serial PRIMARY KEY, customer_id int REFERENCES customers, state text, amount bigint);
  COMMENT ON COLUMN orders.amount IS 'In euro cents';
  COMMENT ON COLUMN orders.state IS 'P is paid, R is refunded';
  INSERT INTO customers VALUES (1, 'Alder'), (2, 'Birch'), (3, 'Cedar');
  INSERT INTO orders (customer_id, state, amount) SELECT 1, 'P', 300 FROM generate_series(1, 200);
  INSERT INTO orders (customer_id, state, amount) VALUES (2, 'P', 20000), (2, 'R', 95000), (3, 'P', 41200), (3, 'P', 33100);
  CREATE ROLE reader LOGIN;
  GRANT SELECT ON customers, orders TO reader`;

const postgres: Program<Postgres> = {
  name: "PostgreSQL",
  async start() {
    const { findPostgres, startPostgres } = await testHelper("support/postgres");
    const initdb = findPostgres();
    if (!initdb) throw new Error("Its initdb was not found.");
    const server = await startPostgres(initdb);
    await server.query(SHOP);
    return server;
  },
  service: ({ url }) => ({
    name: "shop",
    url: `postgres://reader@${new URL(url).host}/postgres?sslmode=disable`,
  }),
};

const supportDesk = (name: "MySQL" | "MariaDB"): Program<Mysql> => ({
  name,
  async start() {
    const helper = await testHelper("real/services/databases");
    const certificates = helper.makeCertificates();
    const start = name === "MySQL" ? helper.mysqlDatabase : helper.mariadbDatabase;
    try {
      const { urlOf, dispose } = await start(certificates);
      return { url: urlOf(), password: helper.PASSWORD, tickets: helper.TICKETS, dispose };
    } finally {
      certificates.dispose();
    }
  },
  service: ({ url, password }) => ({
    name: "support",
    url: `${url}?sslmode=disable`,
    auth: { secret: password },
  }),
});

/** The answer needs a join, and a unit that only a column's comment gives. */
export const postgresTask = taskOn(postgres, {
  name: "own-database",
  messages: [
    "In our shop database, which customer has paid the most, leaving out refunded orders? How many euros?",
  ],
  grade: async (_team, { answer }) => ({
    "names the customer and the amount": hasFacts(answer, ["Cedar", 743]),
  }),
});

export const databaseTasks: Task[] = [
  postgresTask,
  taskOn(supportDesk("MySQL"), {
    name: "open-tickets",
    messages: ["support 库里，taipei 站点还有多少张工单没关？"],
    grade: async (_team, { answer }, { tickets }) => ({
      "gives the count": hasFacts(answer, [
        tickets.filter(({ site, status }) => site === "taipei" && status === "open").length,
      ]),
    }),
  }),
  taskOn(supportDesk("MariaDB"), {
    name: "export-from-database",
    agent: "core",
    messages: [
      "From the support database, give me a CSV with each site's name and the total cost of its closed tickets, to the nearest euro.",
    ],
    async grade(team, _outcome, { tickets }) {
      const closed = Object.groupBy(
        tickets.filter(({ status }) => status === "closed"),
        ({ site }) => site,
      );
      const totals = Object.entries(closed).map(([site, own = []]) => [
        site,
        Math.round(sumBy(own, ({ cost }) => cost)),
      ]);
      return { "a CSV has each site's total": hasRows(await team.fileText(/\.csv$/), totals) };
    },
  }),
];
