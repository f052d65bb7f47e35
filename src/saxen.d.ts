// The package has no types. These are the parts that are used.
declare module "saxen" {
  export class Parser {
    on(
      event: "openTag",
      handler: (name: string, attributes: () => Record<string, string> | false) => void,
    ): this;
    on(event: "closeTag" | "text" | "cdata", handler: (value: string) => void): this;
    on(event: "error", handler: (error: Error) => void): this;
    write(piece: string): this;
  }
}
