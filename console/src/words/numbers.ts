const LOCALE = 'en';
const compactFormat = new Intl.NumberFormat(LOCALE, { notation: 'compact' });
const relativeFormat = new Intl.RelativeTimeFormat(LOCALE);
const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 } as const;

export const whole = (number: number): string => number.toLocaleString(LOCALE);
export const compact = (number: number): string => compactFormat.format(number);

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

/** A whole percentage, which is 100 only for everything. */
export function points(fraction: number): number {
  return fraction < 1 ? Math.min(99, Math.round(Math.round(fraction * 1e6) / 1e4)) : 100;
}

/** Never rounds a part to nothing or to everything. */
export function percent(fraction: number): string {
  return fraction > 0 && points(fraction) === 0 ? '<1%' : `${points(fraction)}%`;
}

export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const unit = (['day', 'hour', 'minute'] as const).find((name) => seconds >= SECONDS_IN[name]);
  return unit ? relativeFormat.format(-Math.floor(seconds / SECONDS_IN[unit]), unit) : 'just now';
}

export function moment(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function duration(from: string, to: string): string {
  const seconds = (Date.parse(to) - Date.parse(from)) / 1000;
  if (seconds < 90) return `${Math.max(0.1, seconds).toFixed(seconds < 10 ? 1 : 0)}\u00a0s`;
  return `${Math.round(seconds / 60)}\u00a0min`;
}
