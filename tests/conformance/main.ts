/** Checks the built command against a corpus of networks and properties with known answers. */

import { existsSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { checkCourse } from './course.ts';
import { checkEran } from './eran.ts';
import { checkCompetition, checkRounding, checkWild } from './manifests.ts';
import { checkModels } from './models.ts';
import { Run } from './run.ts';

const sets = {
  models: checkModels,
  rounding: checkRounding,
  vnncomp2021: checkCompetition,
  wild: checkWild,
  course: checkCourse,
  eran: checkEran,
};

const program = new Command('npm run conformance --')
  .argument('<corpus>', 'the folder that holds vnncomp2021, wild, rounding, course, eran and datasets')
  .option('--quick', 'a sample, searched to a small work budget')
  .addOption(new Option('--set <names...>', 'only these sets').choices(Object.keys(sets)))
  .option('--match <pattern>', 'only instances whose model or property matches this regular expression')
  .option('--every <n>', 'only every nth instance', Number)
  .option('--timeout <seconds>', "for each search (default: each set's own, from 10 to 116)", Number)
  .option('--budget <work>', 'for each search, in place of a timeout', Number)
  .option('--threads <count>', 'default: one for each core')
  .option('--results <file>', 'write every result there, as JSON lines')
  .parse();

const options = program.opts();
const corpus = resolve(program.args[0]);
if (!existsSync(corpus)) program.error(`there is no corpus at ${corpus}`);
if (options.results) writeFileSync(options.results, '');

const run = new Run(corpus, options);
console.log('| Set | Method | Instances | Certified | Falsified | Decided | Decided of known | Replayed | Seconds |');
console.log('|---|---|--:|--:|--:|--:|--:|--:|--:|');
try {
  for (const name of options.set ?? Object.keys(sets)) await sets[name](run);
} finally {
  run.files.remove();
}
console.log(['', ...run.notes].join('\n'));
for (const failure of run.failures) console.log(`FAILED ${failure}`);
console.log(`${run.failures.length} failures, ${(performance.now() / 1000).toFixed(0)} s`);
process.exitCode = run.failures.length > 0 ? 1 : 0;
