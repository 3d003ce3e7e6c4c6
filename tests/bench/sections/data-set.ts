import { type Context, figure } from '../context.ts';
import { digitTable, gallery } from '../workloads.ts';

export async function run(context: Context) {
  const table = context.files.write('digits.csv', digitTable(1000));
  const places = [...(await context.hosts()).map(({ name }) => name), 'Command'];
  const row = context.table('1,000 rows with DeepPoly: seconds from file to last result, by host and threads', [
    'Network',
    ...places.flatMap((name) => [`${name}, 1`, `${name}, 2`]),
  ]);
  for (const id of ['mnist-dense', 'mnist-conv']) {
    const { path, region } = gallery(id);
    const onEach = async (measure) => [await measure(1), await measure(2)];
    const inHosts = await context.inEachHost((host) =>
      onEach(
        async (threads) =>
          (await host.run('dataset', threads, [path, table], { region, options: { method: 'deeppoly' } }))[0],
      ),
    );
    const args = ['certify', path, '--input', table, '--eps', `${region.noise.eps}`, '--method', 'deeppoly', '--json'];
    const inCommand = await onEach((threads) => context.timeCommand([...args, '--threads', `${threads}`], 3));
    row([id, ...[...inHosts.flat(), ...inCommand].map(figure)]);
  }
}
