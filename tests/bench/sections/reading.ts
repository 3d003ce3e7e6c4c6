import { statSync } from 'node:fs';
import { encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { type Context, figure, milliseconds } from '../context.ts';
import { boxProperty, denseModel, digitTable, gallery, toy } from '../workloads.ts';

const PROPERTY_INPUTS = 80_000;

function photograph(width: number, height: number) {
  const level = (pixel, channel) =>
    128 + 60 * Math.sin((pixel % width) / 37 + channel) + 60 * Math.sin(pixel / width / 11);
  return {
    width,
    height,
    data: Uint8Array.from({ length: width * height * 4 }, (_, at) => (at % 4 === 3 ? 255 : level(at >> 2, at % 4))),
  };
}

export async function run(context: Context) {
  const { write } = context.files;
  const digits = gallery('mnist-dense').path;
  const large = write('large.onnx', await denseModel([784, 2048, 2048, 2048, 1280, 10]));
  const wide = write('wide.onnx', await denseModel([PROPERTY_INPUTS, 2]));
  const model = (name, path) => [name, 'load', [path], ['inspect', path]];
  const property = (name, onnx, path) => [
    name,
    'readProperty',
    [onnx, path],
    ['verify', path, '--network', onnx, '--method', 'interval'],
  ];
  const input = (name, path) => [
    name,
    'readInput',
    [digits, path],
    ['inspect', digits, '--input', path, '--rows', '0', '--fit', 'crop'],
  ];
  const cases = [
    model('A small model', digits),
    model('A large model', large),
    property('A small property', ...toy),
    property('A large property', wide, write('large.vnnlib', boxProperty(PROPERTY_INPUTS))),
    input('A table of 100 digits', write('100.csv', digitTable(100))),
    input('A table of 10,000 digits', write('10000.csv', digitTable(10_000))),
    input('A PNG of 28×28', write('small.png', encode(photograph(28, 28)))),
    input('A PNG of 1920×1080', write('screen.png', encode(photograph(1920, 1080)))),
    input('A JPEG of 4000×3000', write('camera.jpg', jpeg.encode(photograph(4000, 3000), 90).data)),
  ];
  const hosts = await context.hosts();
  const row = context.table('Reading files: milliseconds', [
    'File',
    'MB',
    ...hosts.map(({ name }) => name),
    'Whole command',
  ]);
  for (const [name, probe, files, args] of cases) {
    const times = await context.inEachHost(async (host) => (await host.run(probe, 1, files))[0]);
    row([
      name,
      figure(statSync(files.at(-1)).size / 1e6),
      ...[...times, await context.timeCommand(args, 3)].map(milliseconds),
    ]);
  }
}
