import { type Context, figure } from '../context.ts';

export async function run(context: Context) {
  const row = context.table('The matrix kernel on one core', ['Host', 'GFLOP/s']);
  await context.inEachHost(async (host) => row([host.name, figure((await host.run('kernel', 1))[0])]));
}
