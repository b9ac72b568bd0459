// One spelling for each JSON value, the one that survives a trip through jsonb, so that a stored group reads the same
// cells as `match` does.

const NUMBER_PARTS = /^(-?)(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;
/** Postgres refuses a number with more digits after the point. */
const MAX_DECIMALS = 16_383;

/** A JSON number with its digits kept and its exponent written out; `undefined` if that overflows. */
export function spellNumber(source: string): string | undefined {
  const [, sign, whole, fraction = '', exponent] = NUMBER_PARTS.exec(source)!;
  const value = Number(source);
  if (!Number.isFinite(value) && (exponent !== undefined || whole.length > MAX_DECIMALS)) return undefined;
  const shift = Number(exponent ?? 0);
  if (value === 0 && Math.abs(shift) > 400) return '0';
  const point = whole.length + shift;
  const digits = ('0'.repeat(Math.max(0, 1 - point)) + whole + fraction).padEnd(point, '0');
  const before = digits.slice(0, Math.max(1, point)).replace(/^0+(?=\d)/, '');
  const after = digits.slice(Math.max(1, point)).slice(0, MAX_DECIMALS);
  return (/[1-9]/.test(before + after) ? sign : '') + before + (after && `.${after}`);
}

/** `members` maps keys to JSON texts. jsonb orders keys by length, then by bytes. */
export function spellObject(members: ReadonlyMap<string, string>): string {
  const sorted = [...members]
    .map(([key, json]) => ({ bytes: Buffer.from(key), member: `${JSON.stringify(key)}:${json}` }))
    .sort((a, b) => a.bytes.length - b.bytes.length || a.bytes.compare(b.bytes));
  return `{${sorted.map(({ member }) => member).join(',')}}`;
}
