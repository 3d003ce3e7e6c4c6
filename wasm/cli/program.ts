/** Every command's arguments and help. A command's own code is imported only when it runs. */

import { Command, Option } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { addAnalysisOptions } from './options/analysis.ts';
import { addCourseCommands } from './options/course.ts';
import { addInputOptions } from './options/input.ts';
import { addRegionOptions } from './options/region.ts';
import { refuseRepeats } from './options/repeats.ts';
import { addSharingCommands } from './options/sharing.ts';
import { collect, integerFrom, list, parseShard } from './options/values.ts';

export const CAPABILITIES = [
  'onnx-opset-versions',
  'onnx-element-types',
  'onnx-operators',
  'vnnlib-versions',
  'hidden-node-theories',
  'multiple-input-output-theories',
  'multiple-network-theories',
  'multiple-node-comparison-theories',
  'arithmetic-complexity-theories',
  'optimised-disjunctive-reasoning',
  'serialise-assignments',
] as const;

const MODEL = 'an ONNX file, which may be gzipped';

function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description("decide a VNN-LIB property, with the standard's output: unsat means that it holds")
    .argument('<property>', 'a VNN-LIB 1.0 or 2.0 file, or a problem that the page saved as JSON')
    .requiredOption('--network <[name=]file>', MODEL, collect)
    .option('--result <file>', "also write VNN-COMP's result file");
  addAnalysisOptions(command).action(async (property, flags) =>
    (await import('./commands/verify.ts')).run(property, flags),
  );
}

function addCertify(program: Command): void {
  const command = program
    .command('certify')
    .description('prove that each input keeps its class throughout a region around it')
    .argument('<model>', MODEL);
  addInputOptions(command, { required: true });
  addRegionOptions(command)
    .optionsGroup('Question:')
    .option('--rivals <classes>', 'only these classes must stay below the label', list)
    .option('--radius', 'bracket the largest size of region that can be certified')
    .option('--partition', 'report which ranges of a transformation hold, for every row and in JSON');
  refuseRepeats(command);
  addAnalysisOptions(command).action(async (model, flags) => (await import('./commands/certify.ts')).run(model, flags));
}

function addBatch(program: Command): void {
  const command = program
    .command('batch')
    .description('verify every instance of a manifest')
    .argument('<instances>', 'a CSV file of onnx,vnnlib,timeout rows, or a folder with an instances.csv')
    .option('--shard <i/n>', 'only every nth instance, starting with the ith', parseShard)
    .option('--output <file>', 'append JSON lines to this file, and skip the instances already in it');
  addAnalysisOptions(command).action(async (manifest, flags) =>
    (await import('./commands/batch.ts')).run(manifest, flags),
  );
}

function addInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description("show a model's layers, anything unsupported, and its plain predictions")
    .argument('<model>', MODEL)
    .option('--json', 'print JSON');
  refuseRepeats(addInputOptions(command, { required: false }));
  command.action(async (model, flags) => (await import('./commands/inspect.ts')).run(model, flags));
}

function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the page to this machine only')
    .option('--port <port>', '0 for any free port (default: 4173, or the next that is free)', integerFrom(0, 65535))
    .action(async (flags) => (await import('./commands/serve.ts')).run(flags));
}

function addSupports(program: Command): void {
  const command = program.command('supports').description('answer a question of the VNN-LIB standard on capabilities');
  for (const capability of CAPABILITIES) command.addOption(new Option(`--${capability}`));
  command.action(async () => {
    const asked = command.options.filter((option) => command.getOptionValue(option.attributeName()));
    if (asked.length !== 1) command.error('error: name one capability; --help lists them');
    await (await import('./commands/supports.ts')).run(asked[0]?.name() as (typeof CAPABILITIES)[number]);
  });
}

export function createProgram(): Command {
  const program = new Command('polycert')
    .description("Proves that a neural network's answer cannot change in a region of inputs, or shows where it does.")
    .exitOverride()
    .enablePositionalOptions()
    .version(version, '-V, --version', 'print the version')
    .option('--name', "print the verifier's name")
    .on('option:name', () => {
      process.stdout.write('polycert\n', () => process.exit(0));
      program.action(() => {});
    });
  addVerify(program);
  addCertify(program);
  addBatch(program);
  addInspect(program);
  addSharingCommands(program);
  addCourseCommands(program);
  addServe(program);
  addSupports(program);
  return program;
}
