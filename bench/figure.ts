export interface Server {
  url: string;
  ownerKey: string;
}

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The most that the value may be. */
  target: number;
}
