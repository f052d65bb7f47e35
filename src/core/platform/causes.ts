/** Why a host could not be reached. Each follows the host's name in a sentence. */
export const CAUSES = {
  dns: "cannot be reached: DNS has no address for that name. Check its spelling, or use a connector if only your own network knows it.",
  refused: "cannot be reached: it refused the connection. Check the port, and that it is running.",
  lost: "cannot be reached: it refused the connection, or broke it. Check the port, and that it is running.",
  timeout: "cannot be reached: the connection timed out. A firewall may be dropping it.",
  noRoute: "cannot be reached: there is no route to its address.",
  handshake: "cannot be reached: the TLS handshake failed. Check that this port serves https.",
  certificate:
    "has a certificate that is not trusted, has expired or is for another name. If it is from a private CA, use a connector that is started with --ca.",
  privateAddress: "cannot be reached: its name leads to a private address. Use a connector.",
  bareAddress: "cannot be reached by a bare IP address from Cloudflare. Use a DNS name, or a connector.",
} as const;

const BY_MESSAGE: [RegExp, string][] = [
  [/certificate/i, CAUSES.certificate],
  [/DNS|getaddrinfo|lookup address/i, CAUSES.dns],
  [/connecting to \S+ is not allowed/, CAUSES.privateAddress],
  [/refused/i, CAUSES.refused],
  [/SSL|TLS/, CAUSES.handshake],
  [/timed? ?out/i, CAUSES.timeout],
];

/** The cause of an error that `fetch` threw. It has the same words for a refused connection and a broken one. */
export const causeOf = (error: unknown): string =>
  BY_MESSAGE.find(([words]) => words.test(String(error)))?.[1] ?? CAUSES.lost;
