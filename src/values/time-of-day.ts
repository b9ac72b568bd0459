/** Only names with one meaning: CST, IST and BST each stand for several zones. */
const ZONE_HOURS = new Map(
  Object.entries({ z: 0, utc: 0, gmt: 0, cet: 1, cest: 2, eet: 2, eest: 3, jst: 9 }).concat(
    Object.entries({ est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 }),
  ),
);

const WITH_TIME = new RegExp(
  String.raw`^(?<date>.*?\d日?)(?:t|,? (?:at )?)(?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?|(?= ?[ap]\.?m))` +
    String.raw`(?: ?(?<half>[ap])\.?m\.?)? ?(?<zone>[a-z]{1,4})? ?(?:(?<sign>[-+−])(?<zoneHour>\d\d?)(?::?(?<zoneMinute>\d\d))?)?` +
    // JavaScript adds the zone's name in brackets, and Unix `date` puts the year last.
    String.raw`(?: \([a-z ]+\))?(?<lateYear> \d{4})?$`,
);

/**
 * Parts a lower-case date from its time, which is given from that date's midnight in UTC:
 * absent if there is none, NaN if it is impossible or in an unknown zone.
 */
export function splitTime(text: string): { date: string; milliseconds?: number } {
  const parts: Partial<Record<string, string>> | undefined = WITH_TIME.exec(text)?.groups;
  if (!parts) return { date: text };

  const hour = Number(parts.hour);
  const minute = Number(parts.minute ?? 0);
  const second = Number(parts.second?.replace(',', '.') ?? 0);
  const zoneHour = Number(parts.zoneHour ?? 0);
  const zoneMinute = Number(parts.zoneMinute ?? 0);
  const isHour = parts.half ? hour >= 1 && hour <= 12 : hour < 24 || (hour === 24 && minute + second === 0);
  const isPossible = isHour && minute < 60 && second < 61 && zoneHour <= 14 && zoneMinute < 60;

  const hourOfDay = parts.half ? (hour % 12) + (parts.half === 'p' ? 12 : 0) : hour;
  const zoneMinutes =
    (ZONE_HOURS.get(parts.zone ?? 'utc') ?? NaN) * 60 + (parts.sign === '+' ? 1 : -1) * (zoneHour * 60 + zoneMinute);
  const seconds = (hourOfDay * 60 + minute - zoneMinutes) * 60 + second;
  return { date: `${parts.date}${parts.lateYear ?? ''}`, milliseconds: isPossible ? Math.round(seconds * 1000) : NaN };
}

const CLOCK_TIME =
  /^(?<hour>\d\d?)(?:(?::|h|時|\.(?=\d\d ?(?:[ap]\.?m|uhr)))(?<minute>\d\d)分?(?::(?<second>\d\d(?:\.\d+)?))?|時|(?= ?(?:[ap]\.?m|uhr))) ?(?:(?<half>[ap])\.?m\.?|uhr|h)?$/i;

/** The hours since midnight of `22:30`, `10:30 PM`, `10pm` or `22h30`; NaN for anything else. */
export function readClock(text: string): number {
  const parts: Partial<Record<string, string>> | undefined = CLOCK_TIME.exec(text)?.groups;
  if (!parts) return NaN;
  const [hour, minute, second] = [parts.hour, parts.minute, parts.second].map((digits) => Number(digits ?? 0));
  if (minute >= 60 || second >= 60 || (parts.half ? hour < 1 || hour > 12 : hour + minute / 60 > 24)) return NaN;
  return (parts.half ? (hour % 12) + (/p/i.test(parts.half) ? 12 : 0) : hour) + minute / 60 + second / 3600;
}
