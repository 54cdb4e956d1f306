/** Writes just enough of ONNX's protocol buffers for a small graph. The numbers are the fields of onnx.proto. */
import { Buffer } from "node:buffer";

const TYPES = { float: 1, int32: 6, int64: 7 };

function varint(value: number): number[] {
  return value < 128 ? [value] : [value % 128 | 128, ...varint(Math.floor(value / 128))];
}

function field(number: number, value: number | string | Uint8Array): Buffer {
  if (typeof value === "number") return Buffer.from([...varint(number << 3), ...varint(value)]);
  const bytes = Buffer.from(value);
  return Buffer.concat([Buffer.from([...varint(number << 3 | 2), ...varint(bytes.length)]), bytes]);
}

const message = (number: number, ...fields: Buffer[]) => field(number, Buffer.concat(fields));

function port(number: number, name: string, type: keyof typeof TYPES, shape?: number[]): Buffer {
  const sizes = shape ? [message(2, ...shape.map((size) => message(1, field(1, size))))] : [];
  return message(number, field(1, name), message(2, message(1, field(1, TYPES[type]), ...sizes)));
}

export const input = (name: string, type: keyof typeof TYPES = "float") => port(11, name, type);
export const output = (name: string, type: keyof typeof TYPES = "float", shape?: number[]) =>
  port(12, name, type, shape);

export function weights(name: string, shape: number[], values: number[]): Buffer {
  const data = new Uint8Array(Float32Array.from(values).buffer);
  return message(5, ...shape.map((size) => field(1, size)), field(2, TYPES.float), field(8, name), field(9, data));
}

export function node(result: string, operation: string, inputs: string[], ...attributes: Buffer[]): Buffer {
  return message(1, ...inputs.map((name) => field(1, name)), field(2, result), field(4, operation), ...attributes);
}

export function swapLastAxes(result: string, source: string): Buffer {
  const order = message(5, field(1, "perm"), ...[0, 2, 1].map((axis) => field(8, axis)), field(20, 7));
  return node(result, "Transpose", [source], order);
}

export function model(graph: Buffer[], metadata: Record<string, string | number> = {}): Buffer {
  return Buffer.concat([
    field(1, 8),
    message(8, field(2, 13)),
    message(7, field(2, "graph"), ...graph),
    ...Object.entries(metadata).map(([key, value]) => message(14, field(1, key), field(2, String(value)))),
  ]);
}
