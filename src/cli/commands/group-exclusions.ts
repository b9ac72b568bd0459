import type { Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import type { StoredExclusion } from '../../library/api/exclusions.js';
import type { Context } from '../context.js';
import { flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { withGroup } from '../with-database.js';

export function addExclusions(groups: Command, context: Context): void {
  const command = groups
    .command('exclusions')
    .description("Print a group's exclusions, expired ones too.")
    .argument('<GROUP>', 'The name of the group.')
    .option('--id <ID>', 'Only those that name this node.')
    .option('--reason <REASON>', 'Only those with this reason.')
    .action(async (name: string) => {
      const flags = flagsOf<{ id?: string; reason?: string }>(command);
      await withGroup(command, name, context, async (group) => {
        for (let cursor: string | null | undefined; cursor !== null;) {
          const { items, next } = await group.exclusions({ id: flags.id, reason: flags.reason, cursor, limit: 1000 });
          await printResult(context, flags, items, items.map(exclusionLine));
          cursor = next;
        }
      });
    });
}

function exclusionLine({ referenceId, matchedReferenceId, hiddenFrom, reason, expiresAt }: StoredExclusion): string {
  const pair = {
    both: `${referenceId} and ${matchedReferenceId} are hidden from each other`,
    reference: `${matchedReferenceId} is hidden from ${referenceId}`,
    matched: `${referenceId} is hidden from ${matchedReferenceId}`,
  }[hiddenFrom];
  return terminalText(pair + (expiresAt ? ` until ${expiresAt.toISOString()}` : '') + (reason ? `: ${reason}` : ''));
}
