// The WebAssembly binary format, as far as `meter.ts` needs it.

export interface Reader {
  bytes: Uint8Array;
  at: number;
}

export function readByte(reader: Reader): number {
  const byte = reader.bytes[reader.at++];
  if (byte === undefined) throw new Error("The wasm module ends too soon");
  return byte;
}

/** Reads an unsigned LEB128 number. A signed one has the same length, so this can also pass over those. */
export function readNumber(reader: Reader): number {
  let value = 0;
  for (let scale = 1; ; scale *= 128) {
    const byte = readByte(reader);
    value += (byte & 127) * scale;
    if (byte < 128) return value;
  }
}

export function readSized(reader: Reader): Uint8Array {
  const size = readNumber(reader);
  reader.at += size;
  return reader.bytes.subarray(reader.at - size, reader.at);
}

export const readList = <T>(reader: Reader, readItem: (reader: Reader) => T): T[] =>
  Array.from({ length: readNumber(reader) }, () => readItem(reader));

export const encodeNumber = (value: number): number[] =>
  value < 128 ? [value] : [(value % 128) | 128, ...encodeNumber(Math.floor(value / 128))];

export const withSize = (bytes: Uint8Array): Uint8Array =>
  Buffer.concat([Buffer.from(encodeNumber(bytes.length)), bytes]);

const REFERENCE_TYPES = [0x63, 0x64];

/** Passes over a value's or a block's type. */
export function skipType(reader: Reader): void {
  if (REFERENCE_TYPES.includes(readNumber(reader))) readNumber(reader);
}

/** Reads the bounds of a memory or a table, and gives the lower. */
export function readMinimum(reader: Reader): number {
  const hasMaximum = readNumber(reader) & 1;
  const minimum = readNumber(reader);
  if (hasMaximum) readNumber(reader);
  return minimum;
}

type Skip = (reader: Reader) => unknown;

const nothing: Skip = () => {};
const twoNumbers: Skip = (reader) => readNumber(reader) + readNumber(reader);
const fixed =
  (size: number): Skip =>
  (reader) => {
    reader.at += size;
  };

function memoryAccess(reader: Reader): void {
  const namesMemory = readNumber(reader) & 64;
  if (namesMemory) readNumber(reader);
  readNumber(reader);
}

function branchTable(reader: Reader): void {
  readList(reader, readNumber);
  readNumber(reader);
}

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** An instruction behind the 0xfc prefix, as one number. */
const extended = (code: number): number => 0xfc00 + code;

export const LOOP = 0x03;
export const MEMORY_COPY = extended(10);
export const MEMORY_FILL = extended(11);

const OPERANDS: [Skip, opcodes: number[]][] = [
  // Control without a label, drop, select, arithmetic, null tests, saturating conversions
  [nothing, [0x00, 0x01, 0x05, 0x0b, 0x0f, 0x19, 0x1a, 0x1b, ...range(0x45, 0xc4), 0xd1]],
  [nothing, range(0, 7).map(extended)],
  // block, loop, if, try
  [skipType, [0x02, LOOP, 0x04, 0x06]],
  // Exceptions, branches, direct calls, variables, memory size, integer constants, references
  [readNumber, [0x07, 0x08, 0x09, 0x0c, 0x0d, 0x10, 0x12, 0x18, ...range(0x20, 0x26)]],
  [readNumber, [...range(0x3f, 0x42), 0xd0, 0xd2, MEMORY_FILL, ...[9, 13, 15, 16, 17].map(extended)]],
  // Indirect calls, copies
  [twoNumbers, [0x11, 0x13, MEMORY_COPY, ...[8, 12, 14].map(extended)]],
  [branchTable, [0x0e]],
  [(reader) => readList(reader, skipType), [0x1c]],
  [memoryAccess, range(0x28, 0x3e)],
  [fixed(4), [0x43]],
  [fixed(8), [0x44]],
];

const SKIPS = new Map(OPERANDS.flatMap(([skip, opcodes]) => opcodes.map((opcode) => [opcode, skip])));

/** Passes over one instruction and gives its opcode. An unknown one fails the build: it might hide a loop. */
export function readInstruction(reader: Reader): number {
  const first = readByte(reader);
  const opcode = first === 0xfc ? extended(readNumber(reader)) : first;
  const skip = SKIPS.get(opcode);
  if (!skip) throw new Error(`Unknown wasm instruction 0x${opcode.toString(16)}`);
  skip(reader);
  return opcode;
}
