/** So many significant digits, or all the whole ones. `Intl` would add to every command's start-up time. */
export function figure(value: number, digits = 7): string {
  if (Math.abs(value) < 1000 || Math.abs(value) >= 1e15) return String(Number(value.toPrecision(digits)));
  const decimals = Math.max(0, digits - Math.ceil(Math.log10(Math.abs(value))));
  return String(Number(value.toFixed(decimals))).replace(/(?<!\.\d*)\B(?=(\d{3})+(\.|$))/g, ",");
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${figure(count)} ${count === 1 ? singular : plural}`;
}

/** Lines of aligned cells: the first `textColumns` to the left, and the rest to the right. */
export function alignColumns(rows: readonly (readonly string[])[], textColumns = 0): string[] {
  const widths = rows[0].map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  );
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join("  "));
}
