import { UserError } from "./errors.js";

/** The layout version of everything in a run folder. Raising it needs a migration in `requireKnownFormat`. */
export const FORMAT_VERSION = 1;

/** The content of a stored file, without its version. */
export function requireKnownFormat<Content>(stored: unknown, source: string): Content {
  const { formatVersion, ...content } = Object(stored);
  if (formatVersion === undefined) throw new UserError(`${source} was not written by spectral-hdqn`);
  if (formatVersion !== FORMAT_VERSION) {
    throw new UserError(`${source} has format version ${formatVersion}; upgrade spectral-hdqn to open it`);
  }
  return content;
}
