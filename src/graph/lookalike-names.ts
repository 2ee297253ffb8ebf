const MOST_NAMES_COMPARED = 200_000;
const PLAIN_NUMBER = /^(0|[1-9]\d*)$/;

/** Two names that differ only in case, spacing or how a number is written, and so may be meant as one. */
export function findLookalikes(names: readonly string[]): [string, string] | undefined {
  const compared = names.slice(0, MOST_NAMES_COMPARED);
  if (compared.every((name) => PLAIN_NUMBER.test(name))) return undefined;
  const byEssence = new Map<string, string>();
  for (const name of compared) {
    const essence = essenceOf(name);
    const twin = byEssence.get(essence);
    if (twin !== undefined) return [twin, name];
    byEssence.set(essence, name);
  }
  return undefined;
}

function essenceOf(name: string): string {
  const text = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+|\.$/g, "");
  return /^[\d.e+]+$/.test(text) && Number.isSafeInteger(Number(text)) ? String(Number(text)) : text;
}
