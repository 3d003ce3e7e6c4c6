import { execFileSync } from 'node:child_process';
import { type Context, milliseconds } from '../context.ts';
import { median } from '../probes.ts';
import { toy } from '../workloads.ts';

const RUNS = 15;

function timeBareNode(): number {
  const started = performance.now();
  execFileSync(process.execPath, ['-e', '0']);
  return (performance.now() - started) / 1000;
}

export async function run(context: Context) {
  const [model, property] = toy;
  const input = context.files.write('point.csv', '0.5,0\n');
  const row = context.table('Start-up, on the toy example', ['From nothing to', 'Milliseconds']);
  row(['Node alone', milliseconds(median(Array.from({ length: RUNS }, timeBareNode)))]);
  for (const args of [
    ['--version'],
    ['verify', property, '--network', model],
    ['certify', model, '--input', input, '--eps', '0.1'],
  ]) {
    row([`the end of \`polycert ${args[0]}\``, milliseconds(await context.timeCommand(args, RUNS))]);
  }
  await context.inEachHost(async (host) => {
    const seconds = [];
    while (seconds.length < 5) seconds.push(...(await host.run('firstVerdict', 2, toy)));
    row([`a new engine's first verdict in ${host.name}`, milliseconds(median(seconds))]);
  });
}
