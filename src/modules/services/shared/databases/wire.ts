import { Buffer } from "node:buffer";
import { EventEmitter } from "node:events";
import type { TcpSocket } from "../../../../shared/sockets.ts";

/**
 * As much of Node's socket as the drivers use. Left to themselves they would open their own, past the address policy,
 * and would buffer a row of any size.
 */
export class Wire extends EventEmitter {
  writable = true;
  readonly #socket: TcpSocket;
  /** Writes and the start of TLS, in order. */
  #queue: Promise<unknown> = Promise.resolve();
  #securing: Promise<unknown> | undefined;

  constructor(socket: TcpSocket) {
    super();
    this.#socket = socket;
  }

  #enqueue(step: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(step);
    // After a failed step nothing more is sent, so a password never follows a failed start of TLS.
    this.#queue = done;
    done.catch(() => {});
    return done;
  }

  /** Passes what arrives to the driver, until the connection ends. `onBytes` is told first, and may destroy the wire. */
  async pump(onBytes: (count: number) => void): Promise<void> {
    for (let bytes = await this.#socket.read(); bytes; bytes = await this.#socket.read()) {
      onBytes(bytes.length);
      if (!this.writable) return;
      this.emit("data", Buffer.from(bytes));
      await this.#securing;
    }
  }

  startTls(): Promise<void> {
    const securing = this.#enqueue(() => this.#socket.startTls());
    this.#securing = securing;
    return securing;
  }

  /** A failed write is not reported, since the read fails too. */
  write(bytes: Uint8Array): boolean {
    // A driver may use its buffer again.
    const copy = new Uint8Array(bytes);
    if (this.writable) void this.#enqueue(() => this.#socket.write(copy));
    return true;
  }

  /** Resolves once all that was written has been sent, or cannot be. */
  flushed(): Promise<unknown> {
    return this.#queue.catch(() => {});
  }

  destroy(): void {
    if (this.writable) this.#socket.close();
    this.writable = false;
  }

  connect(): void {
    queueMicrotask(() => this.emit("connect"));
  }

  end(): void {}
  setNoDelay(): void {}
}
