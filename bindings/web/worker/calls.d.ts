/** What the page can ask of the worker. Each call is answered in order, with `{result}` or `{error}`. */
export interface Calls {
  start(code: ArrayBuffer, home: string): Promise<void>;
  /** Loads the coach's data. Returns whether it was complete. */
  supplyCoachData(bytes: ArrayBuffer): Promise<boolean>;
  respond(query: string, body?: ArrayBuffer): Promise<{ status: number; address: string; text: string; file?: string }>;
}
