// Writes a fuel counter into a wasm module. Nothing else stops an interpreter that is busy inside its own C
// code, as in `sum(range(10**12))`. The module exports the counter as `fuel`, and traps once it is below zero.
import {
  encodeNumber,
  LOOP,
  MEMORY_COPY,
  MEMORY_FILL,
  type Reader,
  readByte,
  readInstruction,
  readList,
  readMinimum,
  readNumber,
  readSized,
  skipType,
  withSize,
} from "./binary.ts";

const SECTION = { imports: 2, memories: 5, globals: 6, exports: 7, code: 10 };
const KIND = { table: 1, memory: 2, global: 3, tag: 4 };
const HEADER_BYTES = 8;
const PAGE_BYTES = 65_536;

const [UNREACHABLE, IF, END, GLOBAL_GET, GLOBAL_SET] = [0x00, 0x04, 0x0b, 0x23, 0x24];
const [I32_CONST, I64_CONST, I64_LT_S, I32_SHR_U, I64_SUB, I64_EXTEND_U] = [
  0x41, 0x42, 0x53, 0x76, 0x7d, 0xad,
];
const [NO_RESULT, I64, I32, MUTABLE] = [0x40, 0x7e, 0x7f, 1];

/** 2^48, so that the module can start before anyone has set its fuel. */
const FULL_TANK = [0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0xc0, 0x00];

/** A copy or a fill costs one unit for each 2^4 bytes. */
const BULK_SHIFT = 4;

interface Charges {
  step: Uint8Array;
  bulk: Uint8Array;
}

function chargesFor(fuelIndex: number): Charges {
  const fuel = encodeNumber(fuelIndex);
  const scratch = encodeNumber(fuelIndex + 1);
  const trapIfEmpty = [GLOBAL_GET, ...fuel, I64_CONST, 0, I64_LT_S, IF, NO_RESULT, UNREACHABLE, END];
  const pay = (cost: number[]): number[] =>
    [[GLOBAL_GET, ...fuel], cost, [I64_SUB, GLOBAL_SET, ...fuel], trapIfEmpty].flat();
  const length = [GLOBAL_GET, ...scratch];
  const payForLength = pay([...length, I32_CONST, BULK_SHIFT, I32_SHR_U, I64_EXTEND_U]);
  return {
    step: Buffer.from(pay([I64_CONST, 1])),
    // The length is on top of the stack, so it is put aside and then put back.
    bulk: Buffer.from([GLOBAL_SET, ...scratch, ...payForLength, ...length]),
  };
}

/** Code can only repeat through a call or a loop, so those are where it pays. */
function meterFunction(bytes: Uint8Array, { step, bulk }: Charges): Uint8Array {
  const reader = { bytes, at: 0 };
  const pieces: Uint8Array[] = [];
  let copied = 0;
  const insert = (at: number, charge: Uint8Array): void => {
    pieces.push(bytes.subarray(copied, at), charge);
    copied = at;
  };
  readList(reader, function skipLocals() {
    readNumber(reader);
    skipType(reader);
  });
  insert(reader.at, step);
  while (reader.at < bytes.length) {
    const start = reader.at;
    const opcode = readInstruction(reader);
    if (opcode === LOOP) insert(reader.at, step);
    else if (opcode === MEMORY_COPY || opcode === MEMORY_FILL) insert(start, bulk);
  }
  return withSize(Buffer.concat([...pieces, bytes.subarray(copied)]));
}

function readImportKind(reader: Reader): number {
  readSized(reader);
  readSized(reader);
  const kind = readByte(reader);
  if (kind === KIND.table || kind === KIND.global || kind === KIND.tag) skipType(reader);
  if (kind === KIND.table || kind === KIND.memory) readMinimum(reader);
  else readNumber(reader);
  return kind;
}

/** New entries go last, so that no index in the module moves. */
function append(reader: Reader, ...entries: number[][]): Uint8Array {
  const count = encodeNumber(readNumber(reader) + entries.length);
  return Buffer.concat([Buffer.from(count), reader.bytes.subarray(reader.at), Buffer.from(entries.flat())]);
}

/** `maxMemoryBytes` caps a memory that the module defines. One that it imports is capped by its maker. */
export function meter(wasm: Uint8Array, maxMemoryBytes: number): Uint8Array<ArrayBuffer> {
  const file = { bytes: wasm, at: HEADER_BYTES };
  const sections: { id: number; bytes: Uint8Array }[] = [];
  while (file.at < wasm.length) sections.push({ id: readByte(file), bytes: readSized(file) });
  const open = (id: number): Reader => {
    const section = sections.find((candidate) => candidate.id === id);
    if (!section) throw new Error(`The wasm module has no section ${id}`);
    return { bytes: section.bytes, at: 0 };
  };

  const imported = readList(open(SECTION.imports), readImportKind).filter((kind) => kind === KIND.global);
  const fuelIndex = imported.length + readNumber(open(SECTION.globals));
  const charges = chargesFor(fuelIndex);
  const maxPages = encodeNumber(maxMemoryBytes / PAGE_BYTES);

  const rewrites: Record<number, (reader: Reader) => Uint8Array> = {
    [SECTION.memories](reader) {
      const memories = readList(reader, readMinimum).map((pages) => [1, ...encodeNumber(pages), ...maxPages]);
      return Buffer.from([memories.length, ...memories.flat()]);
    },
    [SECTION.globals]: (reader) =>
      append(reader, [I64, MUTABLE, I64_CONST, ...FULL_TANK, END], [I32, MUTABLE, I32_CONST, 0, END]),
    [SECTION.exports]: (reader) =>
      append(reader, [...withSize(Buffer.from("fuel")), KIND.global, ...encodeNumber(fuelIndex)]),
    [SECTION.code](reader) {
      const functions = readList(reader, () => meterFunction(readSized(reader), charges));
      return Buffer.concat([Buffer.from(encodeNumber(functions.length)), ...functions]);
    },
  };
  return Buffer.concat([
    wasm.subarray(0, HEADER_BYTES),
    ...sections.flatMap(({ id, bytes }) => [
      Buffer.of(id),
      withSize(rewrites[id]?.({ bytes, at: 0 }) ?? bytes),
    ]),
  ]);
}
