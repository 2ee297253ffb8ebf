const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Three significant digits, or all the whole ones. */
export function formatNumber(value: number): string {
  return (Math.abs(value) >= 1000 ? whole : rounded).format(value).replace("-", "−");
}

/** For axes: 25K, 1.5M. */
export function formatCompact(value: number): string {
  return compact.format(value).replace("-", "−");
}

export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}
