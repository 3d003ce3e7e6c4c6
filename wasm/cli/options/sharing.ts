/** The options and commands that write and check links, bundles and sites. */

import { type Command, Option } from 'commander';
import { baseOption, threadsOption } from './common.ts';
import { collect, nonNegative, positive } from './values.ts';

export interface SharingFlags {
  link?: boolean;
  base?: string;
  modelUrl?: string;
  bundle?: string;
}

export function addSharingOptions(command: Command): Command {
  return command
    .optionsGroup('Sharing:')
    .option('--link', 'add a link to each result; whoever opens it runs the check again')
    .addOption(baseOption())
    .addOption(
      new Option('--model-url <url>', 'where a link finds the model; for several, a folder ending in /').implies({
        link: true,
      }),
    )
    .option('--bundle <file>', 'write all results, with their models, to one file that anyone can check');
}

export function addSharingCommands(program: Command): void {
  program
    .command('check')
    .description('run shared certifications again; exit 1 unless all are reproduced')
    .argument('<link-or-file...>', 'a link, a bundle, or any text with links in it')
    .option('--network <path>', 'a model that links name, or a folder of them', collect)
    .option('--bundle <file>', 'a copy of a bundle that links name', collect)
    .option('--fetch', 'download models and bundles from the addresses in the links')
    .option('--budget <work>', 'allow at least this much work, to continue what was not finished', nonNegative)
    .option('--timeout <seconds>', 'the time allowed for each claim (default: no limit)', positive)
    .addOption(threadsOption())
    .option('--json', 'print one line of JSON for each claim')
    .action(async (sources, flags) => (await import('../commands/check.ts')).run(sources, flags));
  program
    .command('link')
    .description('print the short link to a hosted bundle')
    .argument('<bundle>', 'the file, exactly as it is hosted')
    .requiredOption('--url <url>', 'where it is hosted; may be relative to the site')
    .addOption(baseOption())
    .option('--each', 'print a link for each result, rather than one for the table')
    .action(async (bundle, flags) => (await import('../commands/link.ts')).run(bundle, flags));
  program
    .command('site')
    .description('write the page as a static site, for any web host')
    .argument('<folder>', 'a new or empty folder, or a site to update')
    .addOption(baseOption())
    .option('--model <file>', 'publish a model, which visitors can open and links can name', collect)
    .option('--assignment <file>', 'publish the students’ copy of an assignment', collect)
    .option('--bundle <file>', 'publish a bundle, and print its short link', collect)
    .action(async (folder, flags) => (await import('../commands/site.ts')).run(folder, flags));
}
