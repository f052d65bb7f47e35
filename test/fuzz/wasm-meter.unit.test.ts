// Random programs, where test/code/meter.unit.test.ts has the real interpreters.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { meter } from "../../scripts/build/wasm/meter.ts";
import { sampling } from "../support/seed.ts";

const [BLOCK, LOOP, IF, ELSE, END, BR_IF, BR_TABLE, CALL, CALL_INDIRECT] = [2, 3, 4, 5, 11, 13, 14, 16, 17];
const [DROP, SELECT, LOCAL_GET, GLOBAL_GET, GLOBAL_SET] = [0x1a, 0x1c, 0x20, 0x23, 0x24];
const [LOAD, STORE, I32_CONST, F32_CONST, F64_CONST] = [0x28, 0x36, 0x41, 0x43, 0x44];
const [I32, VOID, LESS, ADD, AND, SHIFT_RIGHT, EXTENDED] = [0x7f, 0x40, 0x49, 0x6a, 0x71, 0x76, 0xfc];
const ARITHMETIC = [ADD, 0x6b, 0x6c, 0x6e, AND, 0x73, 0x77];
const [TRUNCATE_F32, TRUNCATE_F64, COPY, FILL] = [[0], [2], [10, 0, 0], [11, 0]].map((code) => [
  EXTENDED,
  code,
]);

const unsigned = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >>> 7)]);
const signed = (n) => (n >= -64 && n < 64 ? [n & 127] : [(n & 127) | 128, ...signed(n >> 7)]);
const bytesOf = (...parts) => parts.flat(Number.POSITIVE_INFINITY);
const sized = (...parts) => [unsigned(bytesOf(parts).length), parts];
const list = (...items) => [unsigned(items.length), items];
const name = (text) => sized([...Buffer.from(text)]);
const constant = (n) => [I32_CONST, signed(n)];

// A program keeps its own bill in a global, by the meter's stated rule, and leaves its loops once that is high.
const [INPUT, BILL] = [0, 1];
const charge = (amount) => [GLOBAL_GET, BILL, amount, ADD, GLOBAL_SET, BILL];
const STEP = charge(constant(1));
const GOES_ON = [GLOBAL_GET, BILL, constant(200), LESS];

/** Operands made of bytes that are also opcodes, which a reader that loses its place would take for code. */
const decoy = fc.constantFrom(LOOP, END, EXTENDED & 127, 10, 0x63, 0);
const decoys = (length) =>
  fc.array(fc.oneof(decoy, fc.constant(EXTENDED)), { minLength: length, maxLength: length });
const code = (...parts) =>
  fc.tuple(...parts.map((part) => (part instanceof fc.Arbitrary ? part : fc.constant(part))));

const { statements, value } = fc.letrec((tie) => {
  const [value, statements] = [tie("value"), tie("statements")];
  const address = code(value, constant(1023), AND);
  const depth = { maxDepth: 4, depthIdentifier: "program" };
  return {
    value: fc.oneof(
      depth,
      fc.oneof(decoy, fc.integer()).map(constant),
      fc.constantFrom([LOCAL_GET, 0], [GLOBAL_GET, INPUT]),
      fc.oneof(code(F32_CONST, decoys(4), TRUNCATE_F32), code(F64_CONST, decoys(8), TRUNCATE_F64)),
      code(value, value, fc.constantFrom(...ARITHMETIC)),
      code(value, value, value, SELECT, list(I32)),
      code(address, LOAD, 0, decoy),
      code(
        GOES_ON,
        IF,
        I32,
        value,
        fc.constantFrom([CALL, 0], [constant(0), CALL_INDIRECT, 0, 0]),
        ELSE,
        value,
        END,
      ),
      code(LOOP, I32, STEP, statements, value, END),
    ),
    statement: fc.oneof(
      depth,
      code(constant(8), GLOBAL_GET, BILL, STORE, 0, decoy),
      code(address, value, STORE, 0, decoy),
      code(value, DROP),
      code(LOOP, VOID, STEP, statements, GOES_ON, BR_IF, 0, END),
      code(BLOCK, VOID, BLOCK, VOID, value, BR_TABLE, list(0, 1, 0), 1, END, statements, END),
      fc
        .tuple(address, address, fc.nat(300).map(constant), fc.constantFrom(COPY, FILL))
        .map(([to, from, length, bulk]) => [
          to,
          from,
          charge([length, constant(4), SHIFT_RIGHT]),
          length,
          bulk,
        ]),
    ),
    statements: fc.array(tie("statement"), { maxLength: 3 }),
  };
});

const moduleOf = (body) =>
  Uint8Array.from(
    bytesOf(
      [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      Object.entries({
        1: list([0x60, list(I32), list(I32)]),
        2: list([name("host"), name("input"), 3, I32, 0]),
        3: list(0),
        4: list([0x70, 0, 1]),
        5: list([0, 1]),
        6: list([I32, 1, constant(0), END]),
        7: list([name("run"), 0, 0], [name("memory"), 2, 0], [name("bill"), 3, BILL]),
        9: list([0, constant(0), END, list(0)]),
        10: list(sized(list([LOOP, I32]), STEP, body, END)),
      }).map(([id, section]) => [Number(id), sized(section)]),
    ),
  );

function run(wasm, input, tank) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), { host: { input } });
  if (exports.fuel) exports.fuel.value = tank;
  let result;
  try {
    result = exports.run(input);
  } catch (error) {
    result = error.message;
  }
  const memory = Buffer.from(exports.memory.buffer, 0, 1500).toString("hex");
  return { result, memory, bill: BigInt(exports.bill.value), fuel: exports.fuel?.value };
}

test("a metered program does what the original does on exactly its bill in fuel, and traps on less", async () => {
  const property = fc.property(statements, value, fc.integer(), (first, last, input) => {
    const original = moduleOf([first, last]);
    const metered = meter(original, 65_536);
    const expected = run(original, input);
    expect(run(metered, input, expected.bill)).toEqual({ ...expected, fuel: 0n });
    expect(run(metered, input, expected.bill - 1n)).toMatchObject({ result: "unreachable", fuel: -1n });
  });
  await fc.assert(property, sampling(500));
});
