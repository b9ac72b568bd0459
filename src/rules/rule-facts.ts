import type { Rule } from './rule.js';

/** What a rule read in one node, for one of its inputs. */
export interface RuleCell {
  /** As typed, one for each column. */
  texts: string[];
  state: 'read' | 'blank' | 'unreadable';
}

/** All that it takes to tell a person why a pair breaks a rule. */
export interface RuleFacts {
  rule: Rule;
  /** Whose wish is not met. */
  by: 'owner' | 'partner' | 'both';
  /** By the rule's inputs. */
  owner: Record<string, RuleCell>;
  partner: Record<string, RuleCell>;
}
