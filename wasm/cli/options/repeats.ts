import type { Command } from 'commander';

/**
 * Refuses a second value for any option that `command` has so far. Commander would keep the last, and
 * `--patch A --patch B` would be certified for less than was asked.
 */
export function refuseRepeats(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times > 1) command.error(`error: option '${option.flags}' can be given only once`);
    });
  }
}
