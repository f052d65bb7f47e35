// A TCP connection, as both a worker and a connector can make one.

export interface TcpAddress {
  /** A name or an IP address, with no brackets. */
  host: string;
  port: number;
}

export interface TcpSocket {
  /** Gives nothing once the other side has closed. */
  read(): Promise<Uint8Array | undefined>;
  write(bytes: Uint8Array): Promise<void>;
  /** Verifies the certificate and its name, or throws an `ApiError`. No read or write may be under way. */
  startTls(): Promise<void>;
  close(): void;
}

/** Connects, or throws an `ApiError` that names the cause. */
export type Dial = (address: TcpAddress) => Promise<TcpSocket>;

export const hostAndPort = ({ host, port }: TcpAddress): string =>
  `${host.includes(":") ? `[${host}]` : host}:${port}`;
