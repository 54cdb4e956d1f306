/** Files cross every interface as streams: only the caller's own process ever sees a path. */

export interface InputFile {
  name: string;
  size: number;
  /** The bytes from the start. It can be called again, to hash a file and then upload it. */
  stream(): AsyncIterable<Uint8Array>;
}

export function textFile(name: string, text: string): InputFile {
  const bytes = new TextEncoder().encode(text);
  return {
    name,
    size: bytes.length,
    async *stream() {
      yield bytes;
    },
  };
}

export interface OutputFile {
  /** A suggestion, often a stranger's: whoever writes the file makes it safe. */
  name: string;
  /** A subfolder of the caller's destination, made safe in the same way. */
  folder?: string;
  size?: number;
  mediaType?: string;
  bytes: AsyncIterable<Uint8Array>;
}

export interface SavedFile {
  path: string;
  size: number;
}

/** Takes a file that an action produced. It runs in the caller's process. */
export type FileSink = (file: OutputFile) => Promise<SavedFile>;

export interface Progress {
  /** Our own words, never foreign text. */
  label: string;
  done: number;
  total?: number;
  unit: "bytes" | "messages" | "chats" | "items" | "seconds";
  secondsLeft?: number;
}
