import { normaliseCategory } from '../../values/category.js';

/** Steps are parted by commas, and the spellings of one step by bars. */
const LADDERS = [
  'none|no,very low,low,medium|moderate|mid|average,high,very high',
  'tiny,small,medium,large|big,very large|extra large|huge',
  'xxs,xs,s,m,l,xl,xxl',
  'none,minor|mild|slight|light,moderate|medium,major|substantial|serious|heavy,severe,critical|destroyed',
  'intern,entry|entry level|entry-level,junior,mid|middle|mid-level|mid level|intermediate,senior,lead|staff,principal,director,executive',
  'none,beginner|novice|basic,elementary,intermediate|conversational,advanced,expert|fluent,native',
  'a1,a2,b1,b2,c1,c2',
  'never|not at all,rarely|seldom,occasionally,sometimes|socially,often|frequently|regularly,very often|usually,always',
  'never,yearly,quarterly,monthly,fortnightly|biweekly,weekly,daily',
  'strongly disagree,disagree,somewhat disagree,neutral|neither agree nor disagree,somewhat agree,agree,strongly agree',
  'very dissatisfied,dissatisfied,neutral,satisfied,very satisfied',
  'very poor|terrible,poor|bad,fair|average,good,very good,excellent',
  "none,primary,secondary|high school,associate,bachelor|bachelors|bachelor's,master|masters|master's,phd|doctorate",
  'freshman,sophomore,junior,senior',
  'easy,medium|moderate,hard|difficult',
  'bronze,silver,gold,platinum',
  'not at all important|not important,slightly important,somewhat important|moderately important,important,very important,extremely important',
  'very unlikely,unlikely,somewhat unlikely,neutral,somewhat likely,likely,very likely',
  // Spanish and Portuguese
  'nunca,casi nunca|rara vez|raramente,a veces|às vezes,a menudo|frecuentemente|frequentemente,casi siempre|quase sempre,siempre|sempre',
  'totalmente en desacuerdo|muy en desacuerdo,en desacuerdo,neutral|ni de acuerdo ni en desacuerdo,de acuerdo,totalmente de acuerdo|muy de acuerdo',
  'discordo totalmente,discordo,neutro|indiferente|nem concordo nem discordo,concordo,concordo totalmente',
  'nada,poco|pouco,algo,bastante,mucho|muito',
  'principiante|básico|iniciante|bajo|baixo,intermedio|intermediário|medio|médio,avanzado|avançado|alto,experto|fluente,nativo',
  // French
  'jamais,rarement,parfois,souvent,très souvent,toujours',
  "pas du tout d'accord,pas d'accord|plutôt pas d'accord,neutre|ni d'accord ni pas d'accord,plutôt d'accord,d'accord,tout à fait d'accord",
  'débutant|faible,intermédiaire|moyen,avancé|confirmé|élevé,expert',
  // German
  'nie,selten,manchmal|gelegentlich,oft|häufig,sehr oft,immer',
  'stimme überhaupt nicht zu|stimme gar nicht zu,stimme nicht zu,stimme eher nicht zu,neutral|teils/teils|weder noch,stimme eher zu,stimme zu,stimme voll zu|stimme voll und ganz zu',
  'anfänger|niedrig,mittel,fortgeschritten|hoch,experte|profi',
  // Italian, Dutch and Russian
  'mai,raramente,a volte|qualche volta,spesso,sempre',
  'per niente|per nulla,poco,abbastanza,molto,moltissimo',
  'nooit,zelden,soms,vaak,altijd',
  'helemaal oneens,oneens,neutraal,eens,helemaal eens',
  'никогда,редко,иногда,часто,всегда',
  'начальный|низкий,средний,продвинутый|высокий',
  // Chinese, Japanese and Korean
  '从不,很少,偶尔,有时,经常,总是',
  '非常不同意,不同意,一般|中立,同意,非常同意',
  '全くそう思わない,そう思わない|あまりそう思わない,どちらともいえない,ややそう思う,そう思う,とてもそう思う',
  '전혀 그렇지 않다,그렇지 않다,보통이다,그렇다,매우 그렇다',
  '初级|初級|초급,中级|中級|중급,高级|上級|고급',
].map((ladder) => ladder.split(',').map((step) => step.split('|').map(normaliseCategory)));

/** Two words say nothing that a category does not. */
const FEWEST_LEVELS = 3;

/** The values in rising order, if each is a different step of one well-known ladder. They come normalised. */
export function orderedLevels(values: ReadonlySet<string>): string[] | undefined {
  if (values.size < FEWEST_LEVELS) return undefined;
  return LADDERS.map((ladder) => ladder.flatMap((step) => step.find((word) => values.has(word)) ?? [])).find(
    (levels) => levels.length === values.size,
  );
}
