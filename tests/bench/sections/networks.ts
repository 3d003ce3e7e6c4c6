import { readFileSync } from 'node:fs';
import { type Context, figure, milliseconds } from '../context.ts';
import { median } from '../probes.ts';
import { networks } from '../workloads.ts';

const THREADS = [1, 2];

function readPeer(files: string[] = []): Map<string, number> {
  const lines = files.flatMap((file) => readFileSync(file, 'utf8').split('\n')).filter((line) => line.startsWith('{'));
  return new Map(
    lines.map((line) => JSON.parse(line)).map(({ onnx, vnnlib, seconds }) => [`${onnx} ${vnnlib}`, seconds]),
  );
}

async function measure(host, threads, models) {
  const result = { memory: 0, seconds: [] };
  for (const { files, problems } of models) {
    const [memory, ...seconds] = await host.run('analyse', threads, files, {
      problems,
      options: { method: 'deeppoly' },
    });
    result.memory = Math.max(result.memory, memory);
    result.seconds.push(...seconds);
  }
  return result;
}

export async function run(context: Context) {
  const peer = readPeer(context.options.peer);
  const hosts = await context.hosts();
  const peerColumns = peer.size > 0 ? ['Peer', ...hosts.map(({ name }) => `Peer ÷ ${name}, 2`)] : [];
  const timeColumns = hosts.flatMap(({ name }) => THREADS.map((threads) => `${name}, ${threads}`));
  const row = context.table('DeepPoly: median milliseconds for an instance, by host and threads', [
    ...['Network', 'Instances', ...timeColumns, 'Peak MB', ...peerColumns],
  ]);
  const ratios: number[][] = [];
  for (const { name, models } of await networks(context)) {
    const results = await context.inEachHost(async (host) => [
      await measure(host, THREADS[0], models),
      await measure(host, THREADS[1], models),
    ]);
    const keys = models.flatMap((model) => model.keys);
    const shared = (values) => values.filter((_, index) => peer.has(keys[index]));
    const theirs = median(shared(keys).map((key) => peer.get(key)));
    const ratio = results.map(([, threaded]) => theirs / median(shared(threaded.seconds)));
    if (theirs > 0) ratios.push(ratio);
    row([
      name,
      results[0][0].seconds.length,
      ...results.flat().map(({ seconds }) => milliseconds(median(seconds))),
      Math.round(Math.max(...results.flat().map(({ memory }) => memory)) / 2 ** 20),
      ...(theirs > 0 ? [milliseconds(theirs), ...ratio.map(figure)] : peerColumns.map(() => '')),
    ]);
  }
  if (ratios.length === 0) return;
  const mean = (host) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio[host]), 0) / ratios.length);
  row(['Geometric mean', '', ...timeColumns.map(() => ''), '', '', ...hosts.map((_, host) => figure(mean(host)))]);
}
