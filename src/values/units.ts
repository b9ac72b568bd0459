// A unit is named as in the table below, or is a currency, or `clock`. A rate follows a slash: `hour/week`, `$/year`.
import { isCurrency, mayBeOneCurrency } from './currencies.js';
import { foldCase } from './plain-text.js';

/** The unit of a time of day, in hours since midnight. */
export const CLOCK = 'clock';

/** By what they measure: each unit's name, its size, and its other spellings. */
const MEASURES: [name: string, size: number, spellings: string][][] = [
  [
    [
      'year',
      8766,
      'years yr yrs y yo y/o y.o jahr jahre jahren jaar an ans année années año años ano anos anno anni lat lata rok år yıl yaş tahun год года лет سنة سنوات عام साल वर्ष 年 岁 歲 歳 才 년 세 살',
    ],
    [
      'month',
      730.5,
      'months mo mos mth mths monat monate monaten maand maanden mois mes meses mês mese mesi ay bulan месяц месяца месяцев شهر أشهر 个月 個月 ヶ月 か月 カ月 개월',
    ],
    [
      'week',
      168,
      'weeks wk wks woche wochen weken semaine semaines semana semanas settimana settimane hafta неделя неделю недели недель 周 週 週間 주',
    ],
    [
      'day',
      24,
      'days tag tage tagen dag dagen jour jours día días dia dias giorno giorni dni gün hari день дня дней يوم أيام 天 日間',
    ],
    [
      'hour',
      1,
      'hours h hr hrs std stunde stunden uur heure heures hora horas ora ore godz saat jam ч час часа часов ساعة ساعات 小时 時間 시간',
    ],
    ['minute', 1 / 60, 'minutes min mins minuten minuto minutos minuti dakika мин минут دقيقة 分 分钟 분'],
    ['second', 1 / 3600, 'seconds sec secs sekunden secondes segundos сек 秒'],
    ['ms', 1 / 3_600_000, ''],
  ],
  [
    ['km', 1000, 'kms kilometer kilometers kilometre kilometres kilomètres kilómetros км كم 公里'],
    ['mile', 1609.344, 'miles mi meilen millas'],
    ['m', 1, 'meter meters metre metres mètres metros м 米'],
    ['cm', 0.01, 'centimeters centimetres см 厘米'],
    ['mm', 0.001, 'мм'],
    ['ft', 0.3048, "foot feet '"],
    ['inch', 0.0254, 'inches in "'],
  ],
  [
    ['kg', 1, 'kgs kilo kilos kilogram kilograms кг 公斤'],
    ['lb', 0.45359237, 'lbs'],
    ['g', 0.001, 'gram grams'],
    ['mg', 0.000001, ''],
    ['oz', 0.028349523125, ''],
  ],
  [
    ['l', 1, 'litre litres liter liters'],
    ['ml', 0.001, ''],
  ],
  [
    ['m2', 1, 'sqm qm м2'],
    ['sqft', 0.09290304, ''],
  ],
  [
    ['gb', 1, ''],
    ['mb', 0.001, ''],
    ['tb', 1000, ''],
  ],
  [
    ['kw', 1000, ''],
    ['w', 1, ''],
  ],
  [['°c', 1, '° degrees']],
  [['°f', 1, '']],
  [['kwh', 1, '']],
  [['hz', 1, '']],
  [['v', 1, '']],
  [['people', 1, 'person persons personen personnes personas pessoas persone человек 人 名 명']],
  [['times', 1, 'time mal fois veces vezes volte раз раза 次 回']],
  [['stars', 1, 'star sterne étoiles estrellas estrelas stelle']],
  [['points', 1, 'point pts punkte puntos pontos punti']],
];

/** Units that people leave out: `35` beside `40 years` is in years, but `3` beside `6 months` may be too. */
const MINOR = new Set([
  'month',
  'week',
  'day',
  'minute',
  'second',
  'ms',
  'm',
  'mm',
  'ft',
  'inch',
  'g',
  'mg',
  'oz',
  'ml',
  'mb',
  'tb',
  'w',
  CLOCK,
]);

const UNITS = new Map(MEASURES.flatMap((units, measure) => units.map(([name, size]) => [name, { measure, size }])));
const NAMES = new Map(
  MEASURES.flat().flatMap(([name, , spellings]) =>
    `${name} ${spellings}`
      .trim()
      .split(' ')
      .map((spelling) => [foldCase(spelling), name]),
  ),
);
const AGE = /^(?:age|alter|âge|edad|idade|età|leeftijd|wiek|возраст)$/;
/** In a header, other short words are seldom units: `min_age`, `years in role`. */
const SHORT_IN_HEADERS = /^(?:km|mi|cm|mm|kg|lbs?|hrs|yrs|gb)$/;

export function unitSpelt(word: string): string | undefined {
  return NAMES.get(foldCase(word)) ?? NAMES.get(foldCase(word).replace(/\.$/, ''));
}

/** The first unit that a header names. Failing that, an age is in years. */
export function unitInHeader(header: string): string | undefined {
  const words = foldCase(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).split(/\P{L}+/u);
  const named = words.find(
    (word) => (word.length > 3 || SHORT_IN_HEADERS.test(word)) && word !== 'time' && NAMES.has(word),
  );
  return named ? NAMES.get(named) : words.some((word) => AGE.test(word)) ? 'year' : undefined;
}

export function goesWithoutSaying(unit: string): boolean {
  return !MINOR.has(unit.split('/')[0]);
}

/** What to multiply by; NaN where the two do not measure the same. Currencies are never converted. */
export function conversion(from: string, to: string): number {
  if (from === to) return 1;
  // `22h` stands beside `22h30`, and `2h` beside `1h30`.
  if ([from, to].includes(CLOCK) && [from, to].includes('hour')) return 1;
  const [[fromUnit, fromRate], [toUnit, toRate]] = [from.split('/'), to.split('/')];
  if (isCurrency(fromUnit)) return fromRate === toRate && mayBeOneCurrency(fromUnit, toUnit) ? 1 : NaN;
  // `5 hours` beside `5 hours a week` only leaves the rate unsaid.
  if (fromRate && toRate && fromRate !== toRate) return NaN;
  const [one, other] = [UNITS.get(fromUnit), UNITS.get(toUnit)];
  return one && one.measure === other?.measure ? one.size / other.size : NaN;
}
