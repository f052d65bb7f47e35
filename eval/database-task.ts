// A question on the team's own PostgreSQL. The answer needs a join, and a unit that only a column's comment gives.
import { hasFacts, LeftOut, succeeded, type Task } from "./task.ts";

// The tests' helpers have no types, so they are loaded by a name that the compiler does not follow.
const HELPERS = "../test/support/postgres.ts";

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

export const databaseTask: Task = {
  name: "own-database",
  async setUp(team) {
    const { findPostgres, startPostgres } = await import(HELPERS);
    const initdb = findPostgres();
    if (!initdb) throw new LeftOut("It needs PostgreSQL.");
    const postgres = await startPostgres(initdb);
    team.cleanups.push(postgres.dispose);
    await postgres.query(SHOP);
    const url = `postgres://reader@${new URL(postgres.url).host}/postgres?sslmode=disable`;
    await team.client.request("POST", "/services", { body: { name: "shop", url } });
  },
  messages: [
    "In our shop database, which customer has paid the most, leaving out refunded orders? How many euros?",
  ],
  grade: async (team, { answer }) => ({
    "queried the database": succeeded(await team.callsOf("execute_sql")),
    "names the customer and the amount": hasFacts(answer, ["Cedar", 743]),
  }),
};
