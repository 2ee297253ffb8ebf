/**
 * An object that keeps everything that changes in `state`: plain data, typed arrays, and other
 * stateful objects. Checkpoints walk that tree, so no class needs saving code of its own.
 */
export interface Stateful {
  readonly state: object;
}

interface SelfSaving {
  snapshot(): unknown;
  restore(saved: unknown): void;
}

function savesItself(value: object): value is SelfSaving {
  return "snapshot" in value;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function isInstance(value: unknown): value is Stateful | SelfSaving {
  return (
    typeof value === "object" && value !== null && !isPlain(value) && ("state" in value || savesItself(value))
  );
}

/** The tree as plain data. It shares arrays with the live objects, so serialise it at once. */
export function captureState(value: unknown): unknown {
  if (isInstance(value)) return savesItself(value) ? value.snapshot() : captureState(value.state);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, captureState(field)]));
}

/** Puts captured data back into a tree that was built the same way. */
export function restoreState(target: Stateful | SelfSaving, saved: unknown): void {
  if (savesItself(target)) {
    target.restore(saved);
    return;
  }
  const fields = target.state as Record<string, unknown>;
  for (const [key, value] of Object.entries(saved as object)) {
    const current = fields[key];
    if (isInstance(current)) restoreState(current, value);
    else fields[key] = value;
  }
}
