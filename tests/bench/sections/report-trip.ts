import { type Context, milliseconds } from '../context.ts';
import { gallery } from '../workloads.ts';

export async function run(context: Context) {
  const row = context.table("A report's trip: milliseconds that a call takes beyond the analysis", [
    'Network',
    ...(await context.hosts()).flatMap(({ name }) => [name, `${name}, with every layer's bounds`]),
  ]);
  for (const id of ['mnist-dense', 'road-signs']) {
    const { path, problems } = gallery(id);
    const trip = (host, detail) =>
      host.run('trip', 2, [path], { problem: problems[0], options: { method: 'deeppoly', detail } });
    const seconds = await context.inEachHost(async (host) => [
      ...(await trip(host, false)),
      ...(await trip(host, true)),
    ]);
    row([id, ...seconds.flat().map(milliseconds)]);
  }
}
