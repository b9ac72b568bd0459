/** "1 list", "2,500 lists"; with no noun, the number alone. */
export function count(n: number, noun?: string, plural = `${noun}s`): string {
  // toLocaleString would load the locale data, which takes longer than a small run.
  const digits = String(n).replace(/\B(?=(?:\d{3})+$)/g, ',');
  return noun === undefined ? digits : `${digits} ${n === 1 ? noun : plural}`;
}

export function score(value: number): string {
  return value.toFixed(3);
}

/** Never rounds up to 100%. */
export function percent(share: number): string {
  return `${(share < 1 ? Math.min(share * 100, 99.9) : 100).toFixed(1)}%`;
}

export function duration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function moment(date: Date | null): string {
  return date ? `${date.toISOString().slice(0, 19).replace('T', ' ')} UTC` : '';
}
