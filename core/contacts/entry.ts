/** A person as a contact file has them, before any check. */
export interface Entry {
  /** Where they start in the file, from 1. */
  line: number;
  name: string;
  phones: { typed: string; isMobile: boolean }[];
  /** In an address book, a person with only an e-mail address is no mistake. */
  mayLackPhone: boolean;
}

export function joinName(parts: readonly (string | undefined)[]): string {
  return parts.join(" ").replace(/[\s\0]+/g, " ").trim().normalize("NFC");
}
