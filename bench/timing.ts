export function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function percentile(samples: number[], percent: number): number {
  return [...samples].sort((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1] ?? NaN;
}

export const median = (samples: number[]): number => percentile(samples, 50);

export const medianOf = (count: number, measure: () => number): number => median(Array.from({ length: count }, measure));
