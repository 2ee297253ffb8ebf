/** A failure that the user can fix. Its message is one line that names the cause. */
export class UserError extends Error {
  override readonly name: string = "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A refusal by the operating system, such as a missing file or a full disk. */
export function isSystemError(error: unknown): error is Error & { readonly code?: string } {
  return error instanceof Error && "syscall" in error;
}
