import type { Upload } from "./http/uploads.ts";

export interface RecordedRequest {
  opcode: number;
  seq: number;
  /** Ids are strings. */
  payload: Record<string, unknown>;
  /** Which connection it came on, counted from 1. */
  connection: number;
  time: number;
}

/** What clients have done, in order of arrival. A test may empty any of these lists. */
export class Records {
  readonly requests: RecordedRequest[] = [];
  /** The requests that ask to change something or to upload, whatever their answer was. */
  readonly writes: RecordedRequest[] = [];
  /** Every LOGIN, also a refused one. */
  readonly logins: { token: unknown; deviceId?: string }[] = [];
  /** Replies to pings and acknowledgements of pushes. */
  readonly acks: RecordedRequest[] = [];
  /** What a correct client would not have sent, each as a sentence. */
  readonly violations: string[] = [];
  /** The uploads whose bytes arrived whole. */
  readonly uploads: Upload[] = [];
  readonly httpRequests: { method?: string; url?: string; headers: Record<string, unknown> }[] = [];
}
