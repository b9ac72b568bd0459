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
 * 0 if there is none, NaN if it is impossible or in an unknown zone.
 */
export function splitTime(text: string): { date: string; milliseconds: number } {
  const parts: Partial<Record<string, string>> | undefined = WITH_TIME.exec(text)?.groups;
  if (!parts) return { date: text, milliseconds: 0 };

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
