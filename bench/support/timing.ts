/** "cpu" counts the time of all threads, and leaves out time lost to other programs on a busy machine. */
export const CLOCKS = {
  wall: (): number => performance.now() / 1000,
  cpu: (): number => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
};
export type Clock = keyof typeof CLOCKS;

/** The best of two to five runs, by the same rule as the peers'. */
export async function bestOf<Result>(
  run: () => Promise<Result>,
  clock: Clock,
): Promise<{ seconds: number; result: Result }> {
  const times: number[] = [];
  for (let total = 0; ; ) {
    const began = CLOCKS[clock]();
    const result = await run();
    times.push(CLOCKS[clock]() - began);
    total += times[times.length - 1];
    if (times.length === 5 || (times.length >= 2 && total >= 1))
      return { seconds: Math.min(...times), result };
  }
}

export function geometricMean(numbers: readonly number[]): number {
  return Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
}
