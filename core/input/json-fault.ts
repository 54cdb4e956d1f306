/** Why a text is not JSON. The parser's own message quotes the text, where someone may have pasted a secret. */
export function jsonFault(text: string, error: unknown): string {
  const position = /position (\d+)/.exec(String(error))?.[1];
  const where = position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : "";
  const cause = text.trim()
    ? "JSON takes double quotes, no comments, and no comma before a closing bracket"
    : "It is empty, where {} would do";
  return `not valid JSON${where}. ${cause}.`;
}
