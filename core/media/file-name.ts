import { extname } from "node:path/posix";
import { stripUnsafe } from "../text/clean.ts";

/** Disks allow 255 bytes; the rest is room for a number. */
const MAX_NAME_BYTES = 240;
const MAX_EXTENSION_LENGTH = 16;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

/** A stranger's file name as one that is valid on every OS, stays in its folder, is not hidden and is no option. */
export function safeFileName(name: string): string {
  const lastPart = name.slice(-4096).split(/[/\\]/).findLast((part) => part !== "") ?? "";
  const cleaned = stripUnsafe(lastPart.replace(/[\t\n\r]+/g, " "))
    .replace(/[<>:"|?*]/g, "_")
    .replace(/^[\s.-]+/, "");
  const [stem, extension] = splitExtension(trimEnd(cleaned));
  const fitted = trimEnd(cutToBytes(stem, MAX_NAME_BYTES - Buffer.byteLength(extension)) + extension) || "file";
  return WINDOWS_DEVICE.test(fitted) ? `_${fitted}` : fitted;
}

/** `report.pdf`, then `report (2).pdf`. */
export function numberedName(name: string, number: number): string {
  const [stem, extension] = splitExtension(name);
  return number === 1 ? name : `${stem} (${number})${extension}`;
}

function splitExtension(name: string): [stem: string, extension: string] {
  const extension = /\.tar\.\w{1,4}$/i.exec(name)?.[0] ?? extname(name);
  return extension === "" || extension.length > MAX_EXTENSION_LENGTH
    ? [name, ""]
    : [name.slice(0, -extension.length), extension];
}

/** Windows drops a name's last dots and spaces, so that two names would be one. */
function trimEnd(name: string): string {
  return name.replace(/(?<![\s.])[\s.]+$/, "");
}

function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}
