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
].map((ladder) => ladder.split(',').map((step) => step.split('|')));

/** Two words say nothing that a category does not. */
const FEWEST_LEVELS = 3;

/** The values in rising order, if each is a different step of one well-known ladder. They come normalised. */
export function orderedLevels(values: ReadonlySet<string>): string[] | undefined {
  if (values.size < FEWEST_LEVELS) return undefined;
  return LADDERS.map((ladder) => ladder.flatMap((step) => step.find((word) => values.has(word)) ?? [])).find(
    (levels) => levels.length === values.size,
  );
}
