import { type Context, milliseconds } from '../context.ts';
import { median } from '../probes.ts';
import { gallery } from '../workloads.ts';

const METHODS = ['interval', 'zonotope', 'deeppoly', 'optimized'];

export async function run(context: Context) {
  const row = context.table('Methods: median milliseconds for an instance, on two threads', [
    'Network and host',
    ...METHODS,
  ]);
  for (const id of ['mnist-dense', 'mnist-deep', 'mnist-conv', 'road-signs']) {
    const { path, problems } = gallery(id);
    await context.inEachHost(async (host) => {
      const cells = [];
      for (const method of METHODS) {
        const [, ...seconds] = await host.run('analyse', 2, [path], {
          problems: problems.slice(0, 5),
          options: { method },
        });
        cells.push(milliseconds(median(seconds)));
      }
      row([`${id}, ${host.name}`, ...cells]);
    });
  }
}
