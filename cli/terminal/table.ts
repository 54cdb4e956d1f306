import type { List } from "../../core/actions/list.ts";
import { block, dim, join, labelled, type Line, line, pad, type Piece, truncate, widthOf, wrap } from "./line.ts";
import type { Output, Renderer } from "./output.ts";

export interface Column<Row> {
  title: string;
  cell(row: Row): Piece;
  alignRight?: boolean;
  /** The column that is cut when the terminal is narrow. */
  flexible?: boolean;
}

const LEAST_REMARK_WIDTH = 30;

export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[], width: number): Line[] {
  const cells = [
    columns.map(({ title }): Piece => dim(title)),
    ...rows.map((row) => columns.map(({ cell }) => cell(row))),
  ];
  const widths = columns.map((_, index) => cells.reduce((most, row) => Math.max(most, widthOf(row[index])), 0));
  const excess = widths.reduce((sum, one) => sum + one + 2, -2) - width;
  const flexible = columns.findIndex((column) => column.flexible);
  if (excess > 0 && flexible >= 0) widths[flexible] = Math.max(12, widths[flexible]! - excess);
  return cells.map((row) => {
    const last = row.findLastIndex((cell) => widthOf(cell) > 0);
    return join(
      row.slice(0, last + 1).map((cell, index) => {
        const cut = truncate(cell, widths[index]!);
        return columns[index]!.alignRight
          ? pad(cut, widths[index]!, "left")
          : index === last
          ? cut
          : pad(cut, widths[index]!);
      }),
      "  ",
    );
  });
}

/** A table with a remark after each row, which is never cut: it wraps in its column, or goes below a row that is wide. */
export function remarkedTable<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  remarkOf: (row: Row) => Piece,
  width: number,
): Line[] {
  const [titles, ...body] = table(rows, columns, width) as [Line, ...Line[]];
  const used = body.reduce((most, row) => Math.max(most, widthOf(row)), widthOf(titles)) + 2;
  const room = width - used;
  return [
    titles,
    ...body.flatMap((row, index) => {
      const remark = remarkOf(rows[index]!);
      if (widthOf(remark) === 0) return [row];
      const fitsBeside = room >= Math.min(widthOf(remark), LEAST_REMARK_WIDTH);
      return fitsBeside
        ? labelled(pad(row, used), wrap(remark, room))
        : [row, ...block([line`${remark}`], "  ", width)];
    }),
  ];
}

export const MORE = "There is more: raise --limit, or use --all.";

/** Renders a list as a table, with a remark when it is empty or cut short. */
export function listTable<Row>(whenEmpty: string, columns: readonly Column<Row>[]): Renderer<List<Row>> {
  return ({ items, hasMore }, out) => {
    if (items.length === 0) return out.note(whenEmpty);
    out.print(table(items, columns, out.width));
    if (hasMore) out.note(MORE);
  };
}

/** Labelled values, one below the other. Absent ones are left out, and long ones wrap under themselves. */
export function details(out: Output, values: Record<string, Piece>): Line[] {
  const present = Object.entries(values).filter(([, value]) => value !== undefined && value !== false && value !== "");
  const labelWidth = Math.max(...present.map(([label]) => widthOf(label))) + 2;
  const room = Math.max(20, out.width - labelWidth);
  return present.flatMap(([label, value]) =>
    (typeof value === "string" ? block(value, "", room) : wrap(value, room))
      .map((row, index) => line`${pad(dim(index === 0 ? label : ""), labelWidth)}${row}`)
  );
}
