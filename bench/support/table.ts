/** Prints one row of a Markdown table. */
export function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(columns: readonly string[]): void {
  printRow(columns);
  printRow(columns.map(() => "---"));
}

export function milliseconds(seconds: number): string {
  return (seconds * 1000).toLocaleString("en", { maximumSignificantDigits: 3 });
}
