import { describe, expect, test } from 'vitest';
import { readClassNames } from '../../wasm/inputs/index.ts';
import { parseQuantity } from '../../wasm/inputs/numbers.ts';
import { features, file, pictures, read } from './targets.ts';

function npy(descr, shape, data, fortran = false) {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape.join(', ')},), }`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1'),
    Buffer.from(data.buffer),
  ]);
}

function idx(shape, bytes) {
  const header = Buffer.alloc(4 + 4 * shape.length);
  header.set([0, 0, 8, shape.length]);
  for (const [axis, length] of shape.entries()) header.writeUInt32BE(length, 4 + 4 * axis);
  return Buffer.concat([header, Buffer.from(bytes)]);
}

const three = features(3);
const six = [1, 2, 3, 4, 5, 6];

describe('two rows of three', () => {
  test.each(
    Object.entries({
      'float32 .npy': npy('<f4', [2, 3], Float32Array.from(six)),
      'float64 .npy with axes of one': npy('<f8', [2, 1, 3, 1], Float64Array.from(six)),
      'int64 .npy': npy('<i8', [2, 3], BigInt64Array.from(six, BigInt)),
      '.npy in Fortran order': npy('<f4', [2, 3], Float32Array.of(1, 4, 2, 5, 3, 6), true),
      IDX: idx([2, 3], six),
      'JSON rows': '[[1,2,3],[4,5,6]]',
      'JSON with a BOM': '\uFEFF [[1,2,3],\r\n[4,5,6]]',
      'JSON lines': '{"input":[1,2,3]}\n{"input":[4,5,6]}\n',
      'JSON under a key': '{"shape":[2,3],"data":[[1,2,3],[4,5,6]]}',
      'JSON records, whose keys come in any order': '[{"a":1,"b":2,"c":3},{"c":6,"a":4,"b":5}]',
      'JSON counterexamples':
        '{"bounds":{},"counterexample":{"input":[1,2,3],"output":[0]}}\n{"counterexample":{"input":[4,5,6]}}',
    }),
  )('%s', async (_, content) => {
    expect((await read(content, three)).rows).toEqual([
      [1, 2, 3],
      [4, 5, 6],
    ]);
  });
});

describe('a faulty array is refused with its cause', () => {
  test.each([
    [/declares 1000000000×3 values but holds 6/, npy('<f4', [1e9, 3], Float32Array.from(six))],
    [/declares 4000000000×3 values but holds 6/, idx([4e9, 3], six)],
    [/value 1 is NaN/, npy('<f4', [3], Float32Array.of(1, Number.NaN, 3))],
    [/little-endian/, npy('>f4', [3], Float32Array.of(1, 2, 3))],
    [/type c8/, npy('<c8', [3], Float32Array.from(six))],
    [/holds 6 values, but the network takes 3/, '[1,2,3,4,5,6]'],
    [/at \[1\]: expected 3 values/, '[[1,2,3],[4,5]]'],
    [/at \[1\]: "null" is not a number/, '[1,null,3]'],
    [/cannot be read as JSON/, '[1,2,'],
    [/cannot be read as JSON.*NaN.*\)$/, '[\n1,\nNaN,\n3\n]'],
    [/at \[1\]: an object is not a number/, '[1,{},3]'],
    [/an object is not a label/, '{"input":[1,2,3],"label":{}}'],
    [/is a polycert bundle, not an input/, 'polycert bundle1\n\0\0'],
    [/nested more than 8 deep/, `${'['.repeat(5000)}1${']'.repeat(5000)}`],
    [/2 inputs but 1 labels/, '{"inputs":[[1,2,3],[4,5,6]],"labels":[1]}'],
  ])('%s', async (message, content) => {
    await expect(read(content, three)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });
});

test('a saved problem is not taken for its input alone', async () => {
  const problem = { version: 1, kind: 'local', input: { values: [1, 2, 3] }, region: {}, property: { kind: 'class' } };
  for (const saved of [problem, { input: problem.input, ...problem }]) {
    await expect(read(JSON.stringify(saved), three)).rejects.toThrow(/a saved problem, not an input/);
  }
});

test('JSON carries labels beside its inputs', async () => {
  expect((await read('{"x":[[1,2,3],[4,5,6]],"y":[2,0]}', three)).labels).toEqual([2, 0]);
  expect((await read('[{"label":"b","pixels":[1,2,3]}]', three, { classNames: ['a', 'b', 'c'] })).labels).toEqual([1]);
});

test('an array with a column too many holds labels', async () => {
  expect(await read(npy('<f4', [1, 4], Float32Array.of(2, 0.5, 6, 7.5)), three)).toMatchObject({
    rows: [[0.5, 6, 7.5]],
    labels: [2],
  });
});

test("an array's shape gives its order of channels", async () => {
  const interleaved = npy('|u1', [1, 2, 3], Uint8Array.of(0, 51, 102, 153, 204, 255));
  expect((await read(interleaved, pictures(2, 1, 3))).rows).toEqual([[0, 0.6, 0.2, 0.8, 0.4, 1]]);
});

test('a transposed picture is refused', async () => {
  await expect(read(idx([3, 2], six), pictures(3, 2))).rejects.toThrow(/3 wide and 2 high/);
});

test("CIFAR-10's records hold a label and three planes", async () => {
  const record = Buffer.alloc(3073);
  record.set([4, 255]);
  const { rows, labels } = await read(record, pictures(32, 32, 3, { layout: 'channels-last' }));
  expect([rows[0].slice(0, 4), labels]).toEqual([[1, 0, 0, 0], [4]]);
});

test.each(
  Object.entries({
    IDX: idx([2], [2, 0]),
    '.npy': npy('<i8', [2], BigInt64Array.of(2n, 0n)),
    'one-hot .npy': npy('<f4', [2, 3], Float32Array.of(0, 0, 1, 1, 0, 0)),
    JSON: '[2, 0]',
    'a column': '2\n0\n',
    'a table under a title': 'Answers\n\nlabel;id\n2;1\n0;2\n',
    'a row': '2,0\n',
    "Kaggle's submission": 'ImageId,Label\r\n1,2\r\n2,0\r\n',
  }),
)('labels come from %s', async (_, labels) => {
  expect((await read('1,2,3\n4,5,6\n', three, {}, labels)).labels).toEqual([2, 0]);
});

test('an empty label is refused, not filled from another column', async () => {
  await expect(read('1,2,3\n4,5,6\n', three, {}, 'id,label\n1,\n2,0\n')).rejects.toThrow(/label is empty/);
});

test('too few labels are refused', async () => {
  await expect(read('1,2,3\n4,5,6\n', three, {}, idx([1], [2]))).rejects.toThrow(/labels holds 1 labels for 2 inputs/);
});

test.each([
  'cat\r\nsea lion\r\n\r\n',
  'cat, sea lion',
  'id,name\n1,sea lion\n0,cat\n',
  'name,id\ncat,0\nsea lion,1\n',
  '"id","name"\n"0","cat"\n"1","sea lion"\n',
  'id,name,\n0,cat,\n,,\n1,sea lion,\n',
  'sep=;\nOur classes\n\nlabel;code;class name;checked\n0;n01;cat;yes\n1;n02;sea lion;\n',
  '0 cat\n1 sea lion\n',
  '["cat","sea lion"]',
  '{"sea lion":1,"cat":0}',
  '{"0":["n01","cat"],"1":["n02","sea lion"]}',
])('class names come from %j', async (text) => {
  expect(await readClassNames(file(text))).toEqual(['cat', 'sea lion']);
});

test.each([
  ['0,"tench, Tinca"\n1,hen\n', ['tench, Tinca', 'hen']],
  ['id,name\n0,tench, Tinca\n1,hen\n', ['tench, Tinca', 'hen']],
  ['tench, Tinca\nhen\n', ['tench, Tinca', 'hen']],
  ['3\n8\n', ['3', '8']],
  ['0,3\n1,8\n', ['3', '8']],
])('the class names in %j keep their commas and digits', async (text, names) => {
  expect(await readClassNames(file(text))).toEqual(names);
});

test('a table of class names that counts from 1 is refused', async () => {
  await expect(readClassNames(file('id,name\n1,cat\n2,dog\n'))).rejects.toThrow(/counted from 0/);
});

test('a quantity may be a fraction, and is never guessed', () => {
  expect(['2/255', '1e-3', '-.5'].map(parseQuantity)).toEqual([2 / 255, 0.001, -0.5]);
  expect(['', '1/0', '0,5', '1/2/3', '0x10', 'Infinity'].map(parseQuantity)).toEqual(new Array(6).fill(Number.NaN));
});
