/** Runs the files in sections/, each of which exports `run(context)` and prints Markdown. */

import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Argument, Command } from 'commander';
import { Context } from './context.ts';

const sections = readdirSync(new URL('sections', import.meta.url))
  .filter((name) => name.endsWith('.ts'))
  .map((name) => name.slice(0, -'.ts'.length));

const program = new Command('npm run bench --')
  .addArgument(new Argument('[sections...]', 'default: all').choices(sections))
  .option('--corpus <folder>', 'adds the networks of its vnncomp2021/instances.csv, and its data sets')
  .option('--manifest <files...>', 'adds the networks of these manifests')
  .option('--peer <files...>', "a peer's JSON lines of {onnx, vnnlib, seconds}, for the ratio to it")
  .option('--first <count>', 'instances for each network', Number, 10)
  .option('--match <pattern>', 'only networks whose name matches this regular expression')
  .option('--no-browser', 'leave Chromium out')
  .parse();

const context = new Context(program.opts());
console.log(`${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}`);
try {
  for (const name of program.args.length > 0 ? program.args : sections) {
    await (await import(`./sections/${name}.ts`)).run(context);
  }
} finally {
  await context.close();
}
