import { type Command, Help, type HelpConfiguration, type Option } from 'commander';

/** The heading of the flags that few people need. It comes last. */
export const TUNING = 'Tuning:';

const plain = new Help();

export const HELP: HelpConfiguration = {
  subcommandTerm: (command) => `${command.name()} ${command.usage().replace(/\[options\] ?/, '')}`,
  visibleOptions: (command) => [...plain.visibleOptions(command), ...inheritedFlags(command)],
  groupItems(all, visible, headingOf) {
    const groups = [...plain.groupItems(all, visible, headingOf)];
    return new Map(groups.sort(([a], [b]) => Number(a === TUNING) - Number(b === TUNING)));
  },
};

function inheritedFlags({ parent }: Command): Option[] {
  return parent ? [...parent.options.filter(({ long }) => long !== '--version'), ...inheritedFlags(parent)] : [];
}
