/** Seconds as `09:30:00`. The hours may pass 24. */
export function clockText(seconds: number): string {
  const size = Math.abs(seconds);
  const parts = [size / 3600, (size / 60) % 60, size % 60].map((part) => String(Math.floor(part)).padStart(2, '0'));
  return (seconds < 0 ? '-' : '') + parts.join(':');
}
