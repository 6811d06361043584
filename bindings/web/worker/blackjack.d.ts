// What wasm-bindgen makes of src/lib.rs, so that the scripts can be checked without a build.

export default function compile(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

export function supplyCoachData(bytes: Uint8Array): boolean;

export class Site {
  constructor(home: string, seed: bigint);
  respond(address: string, body?: Uint8Array): { status: number; address: string; text: string; file?: string; free(): void };
  work(): boolean;
}
