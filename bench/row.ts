export interface Row {
  work: string;
  measured: string;
  target: string;
  isMet: boolean;
}

/** To three digits at most, with commas. */
export const figure = (number: number): string => number.toLocaleString("en", { maximumSignificantDigits: 3 });

export function timesFaster(work: string, ours: number, theirs: number, wanted: number, ratio = theirs / ours): Row {
  const measured = `${figure(ours)} ms against ${figure(theirs)} ms: ${figure(ratio)} times faster`;
  return { work, measured, target: `${figure(wanted)} times faster`, isMet: ratio >= wanted };
}

export function print(rows: Row[]): void {
  for (const row of rows) console.log(`| ${row.work} | ${row.measured} | ${row.target} | ${row.isMet ? "met" : "**missed**"} |`);
}
