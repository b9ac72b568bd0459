export type Summary = 'sum' | 'mean' | 'median' | 'count' | 'least' | 'most';

/** What the row under a table is called, in the languages that spreadsheets are most used in. */
const WORDS: Record<Summary, string> = {
  sum:
    'totals?|sum|overall|summe|gesamt|insgesamt|ergebnis|totaux|somme|totales|suma|totais|soma|totale|somma|totaal|som|' +
    'summa|totalt|i alt|yhteensä|razem|ogółem|celkem|toplam|jumlah|tổng|итого?|всего|сумма|разом|المجموع|الإجمالي|कुल|' +
    '合計|合计|总计|總計|総計|計|합계|총계',
  mean:
    'averages?|avg|mean|durchschnitt|mittelwert|ø|moyennes?|promedio|m[eé]dia|gemiddelde?|medel|średnia|ortalama|' +
    'rata-rata|среднее|المتوسط|औसत|平均[値值]?|평균',
  median: 'median[ae]?|médiane|медиана|中央値|中位数',
  count: 'count|anzahl|recuento|conteggio|aantal|количество|件数|计数',
  least: 'min|minimum|m[ií]nimo',
  most: 'max|maximum|m[aá]ximo|massimo',
};
/** Nobody and nothing is called by these. */
const CERTAIN =
  'grand total|sub-?total|sous-total|total g[eé]n[eé]ral|total geral|totale complessivo|gesamt(?:summe|ergebnis)|' +
  'zwischensumme|eindtotaal|общий итог|小計|小计';

const LABELS = [['sum', CERTAIN], ...Object.entries(WORDS)].map(([summary, words]) => ({
  summary: summary as Summary,
  isCertain: words === CERTAIN,
  pattern: new RegExp(`^(?:${words})\\.?\\s*(:|[:=(（–-]\\s*.*|\\s.*)?$`, 'iu'),
}));

export interface SummaryLabel {
  summary: Summary;
  isCertain: boolean;
  /** What follows the word, such as "(41 responses)" or " hours". */
  remark: string;
}

export function summaryLabel(text: string): SummaryLabel | undefined {
  if (text.length > 50) return undefined;
  for (const { summary, isCertain, pattern } of LABELS) {
    const found = pattern.exec(text.trim());
    if (found) return { summary, isCertain: isCertain || found[1] === ':', remark: found[1] ?? '' };
  }
  return undefined;
}
