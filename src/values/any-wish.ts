import { categories, normaliseCategory } from './category.js';

const ANY = categories(
  "*|any|anyone|anybody|anything|anywhere|anytime|any time|any age|any gender|all|everyone|everybody|either|both|either is fine|any is fine|whatever|open to all|open to any|open to anyone|no preference|no preferences|no pref|don't mind|dont mind|i don't mind|don't care|i don't care|doesn't matter|doesnt matter|does not matter|it doesn't matter",
  'egal|alle|beide|beides|beliebig|keine präferenz|maakt niet uit|geen voorkeur|iedereen',
  "tous|toutes|tout le monde|les deux|peu importe|indifférent|sans préférence|pas de préférence|n'importe",
  'cualquiera|cualquier|todos|todas|ambos|indiferente|indistinto|me da igual|da igual|sin preferencia|no importa',
  'qualquer|qualquer um|tanto faz|sem preferência|qualsiasi|chiunque|tutti|entrambi|indifferente|nessuna preferenza',
  'dowolny|dowolna|dowolne|obojętnie|bez znaczenia|fark etmez|farketmez|herhangi|hepsi|apa saja|siapa saja|semua',
  'любой|любая|любое|все|неважно|не важно|без разницы|не имеет значения|أي|الكل|لا يهم|لا فرق|कोई भी',
  '不限|都可以|都行|任意|无所谓|無所謂|どちらでも|どちらでもよい|どちらでもいい|誰でも|不問|こだわらない|指定なし|상관없음|상관 없음|무관',
);

const NONE = categories(
  'none|nothing|none required|keine|nichts|geen|aucun|aucune|ninguno|ninguna|nenhum|nenhuma|nessuno|nessuna',
  'brak|yok|нет|无|なし|特になし|없음',
);

/** These are values in a list of labels, but lift a limit. */
const NO_LIMIT = categories(
  'no limit|no max|no maximum|no min|no minimum|unlimited|any distance|open|flexible|inf|infinity|∞',
  'unbegrenzt|illimité|sans limite|sin límite|sem limite|nessun limite',
  'bez limitu|sınırsız|без ограничений|制限なし|제한 없음',
);

const LONGEST_SPELLING = 60;

function tidy(text: string): string {
  return text.length > LONGEST_SPELLING ? '' : normaliseCategory(text).replace(/!$/, '');
}

/** Whether a wish, or one item of it, says that anyone will do. */
export function meansAny(text: string): boolean {
  return ANY.has(tidy(text));
}

/** Whether a list of what is required, or is ruled out, says that it is empty. */
export function meansNone(text: string): boolean {
  return NONE.has(tidy(text));
}

export function meansNoLimit(text: string): boolean {
  return meansAny(text) || meansNone(text) || NO_LIMIT.has(tidy(text));
}
