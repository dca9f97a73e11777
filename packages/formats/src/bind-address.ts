export interface BindAddress {
  /** Absent for every interface. */
  readonly host?: string;
  readonly port: number;
}

/** Reads `host:port`, `[::1]:port` or `:port`, as Go programs take them. */
export function parseBindAddress(text: string): BindAddress | undefined {
  const [, host, port] = /^\[?(.*?)\]?:(\d{1,5})$/.exec(text) ?? [];
  if (!port || Number(port) > 65_535) return undefined;
  return { host: host || undefined, port: Number(port) };
}
