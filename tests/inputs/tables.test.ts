import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { answers, features, pictures, read } from './targets.ts';

const three = features(3);

describe('a table gives the clean rows and labels', () => {
  test.each(
    Object.entries({
      'without a header': '1,0.5,-2,1500.25\n2,0.25,3,4.5\n',
      'with a header': 'label,a,b,c\n1,0.5,-2,1500.25\n2,0.25,3,4.5',
      'with the label last': '0.5,-2,1500.25,1\n0.25,3,4.5,2\n',
      'with the label in the middle': 'a,Class,b,c\n0.5,1,-2,1500.25\n0.25,2,3,4.5\n',
      'with a BOM and CRLF': '\uFEFFlabel,a,b,c\r\n1,0.5,-2,1500.25\r\n2,0.25,3,4.5\r\n',
      'with lone carriage returns': '1,0.5,-2,1500.25\r2,0.25,3,4.5\r',
      'with blank lines and empty cells after each row': '\n1,0.5,-2,1500.25,,\n\n,,,,,\n2,0.25,3,4.5,,\n\n',
      'under a title': 'Test set; second try,,,\nExported,2024\n\nlabel,a,b,c\n1,0.5,-2,1500.25\n2,0.25,3,4.5\n',
      'under a title, without a header': 'My data\n1,0.5,-2,1500.25\n2,0.25,3,4.5\n',
      'above a note': 'label,a,b,c\n1,0.5,-2,1500.25\n2,0.25,3,4.5\n\nSource: the lab\n',
      'above a total': 'id,a,b,c,label\n7,0.5,-2,1500.25,1\n8,0.25,3,4.5,2\nTotal,0.75,1,1504.75,2\n',
      'with semicolons and decimal commas': 'label;a;b;c\n1;0,5;-2;1500,25\n2;0,25;3;4,5\n',
      'with grouped thousands and decimal commas': '1;0,5;-2;1.500,25\n2;0,25;3;4,5\n',
      'with spaces in thousands': '1;0,5;-2;1\u00a0500,25\n2;0,25;3;4,5\n',
      'with quoted decimal commas': '1,"0,5",-2,"1500,25"\n2,"0,25",3,"4,5"\n',
      'with quoted thousands': '1,0.5,-2,"1,500.25"\n2,0.25,3,4.5\n',
      "with Excel's separator line": 'sep=;\nlabel;a;b;c\n1;0.5;-2;1500.25\n2;0.25;3;4.5\n',
      'with tabs': '1\t0.5\t-2\t1500.25\n2\t0.25\t3\t4.5\n',
      'with spaces after commas': '1, 0.5, -2, 1500.25\n2, 0.25, 3, 4.5\n',
      'as NumPy saves it': '# label a b c\n1.0e+00  5.0e-01 -2.0e+00 1.50025e+03\n2.0e+00  2.5e-01 3.0e+00 4.5e+00\n',
      "with pandas' index": ',label,a,b,c\n0,1,0.5,-2,1500.25\n1,2,0.25,3,4.5\n',
      "with pandas' numbered header": '0,1,2,label\n0.5,-2,1500.25,1\n0.25,3,4.5,2\n',
      'with an ID and a file name': 'Id,file,a,b,c,label\n7,x.png,0.5,-2,1500.25,1\n8,y.png,0.25,3,4.5,2\n',
      'starting in the second column': ',label,a,b,c\n,1,0.5,-2,1500.25\n,2,0.25,3,4.5\n',
      'with a typographic minus': '1,0.5,−2,1500.25\n2,0.25,3,4.5\n',
      'joined from two files': 'label,a,b,c\n1,0.5,-2,1500.25\nlabel,a,b,c\n2,0.25,3,4.5\n',
      'with labels on lines of their own': '1\n0.5,-2,1500.25\n2\n0.25,3,4.5\n',
      gzipped: gzipSync('1,0.5,-2,1500.25\n2,0.25,3,4.5\n'),
    }),
  )('%s', async (_, content) => {
    const { rows, labels } = await read(content, three);
    expect(rows).toEqual([
      [0.5, -2, 1500.25],
      [0.25, 3, 4.5],
    ]);
    expect(labels).toEqual([1, 2]);
  });
});

describe('a faulty table is refused with its cause', () => {
  test.each([
    ['', /empty/],
    ['label,a,b,c\n', /no rows of numbers/],
    ['1,2\n3,4\n', /2 values, but the network takes 3/],
    ['1,2,3,4,5,6\n', /6 values, but the network takes 3/],
    ['1,2,3\n4,5\n7,8,9\n', /line 2 has 2 values, where others have 3/],
    ['4,5\n1,2,3\n7,8,9\n', /line 1 has 2 values/],
    ['1,2,3\n\n4,x,6\n', /line 3, column 2: "x" is not a number/],
    ['4,x,6\n1,2,3\n', /line 1, column 2: "x" is not a number/],
    ['nan,nan,nan\n1,2,3\n', /line 1, column 1: "nan"/],
    ['a,b,c\n1,2,3\n1,,3\n', /line 3, column "b": the cell is empty/],
    ['1,2,3\n1,1e999,3\n', /"1e999" is not a number/],
    ['1,2,3\n1,0x10,3\n', /"0x10" is not a number/],
    ['label,a,b\n1,2,3\n', /2 values besides column "label"/],
    ['label,a,b,c\n3,1,2,3\n', /label 3 is not one of the network's classes, 0 to 2; classes are counted from 0/],
    [Buffer.from('\uFEFF1,2,3\n', 'utf16le'), /not UTF-8/],
    [Buffer.from('PK\x03\x04....'), /zip archive/],
    ['version https://git-lfs.github.com/spec/v1\nsize 12\n', /Git LFS pointer, not an input; .*git lfs pull/],
    ['\n<!DOCTYPE html>\n1,2,3\n', /is a web page/],
    [Buffer.from('\x89HDF\r\n\x1a\n', 'latin1'), /HDF5 file, not an input; save the data as CSV/],
    ['(declare-const X_0 Real)\n', /VNN-LIB/],
    [gzipSync('1,2,3\n'.repeat(99)).subarray(0, 20), /cut short/],
  ])('%j', async (content, message) => {
    await expect(read(content, three)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });
});

test('a number that could be a thousand or a decimal is asked about', async () => {
  expect((await answers('1,234;2;3\n', three)).map(({ rows }) => rows[0][0])).toEqual([1234, 1.234]);
  expect((await answers('1.234;2;3\n', three)).map(({ rows }) => rows[0][0])).toEqual([1.234, 1234]);
});

test('another cell settles the decimal mark', async () => {
  expect((await read('1,234;2;3\n0,5;1;1\n', three)).rows[0]).toEqual([1.234, 2, 3]);
  expect((await read('1.234;2;3\n0,5;1;1\n', three)).rows[0]).toEqual([1234, 2, 3]);
  expect((await read('1.234,2,3\n', three)).rows[0]).toEqual([1.234, 2, 3]);
});

test('a label that could be at either end is asked about', async () => {
  const [first, last] = await answers('1,5,6,2\n', three);
  expect([first.rows, first.labels]).toEqual([[[5, 6, 2]], [1]]);
  expect([last.rows, last.labels]).toEqual([[[1, 5, 6]], [2]]);
});

test('a first row of 0, 1, 2 is asked about', async () => {
  expect((await answers('0,1,2\n5,6,7\n', three)).map(({ count }) => count)).toEqual([1, 2]);
});

test('labels in words follow the class names, and are asked about without them', async () => {
  const table = 'a,b,c,species\n1,2,3,owl\n1,2,3,Cat\n1,2,3,dog\n';
  expect((await read(table, three, { classNames: ['dog', 'owl', 'cat'] })).labels).toEqual([1, 2, 0]);
  const [alphabetical, without] = await answers(table, three);
  expect([alphabetical.labels, without.labelled]).toEqual([[2, 0, 1], false]);
});

test('the header names the features, and x, y are not taken for a label', async () => {
  expect(await read('x,y\n1,0\n', features(2))).toMatchObject({
    featureNames: ['x', 'y'],
    rows: [[1, 0]],
    labelled: false,
    preprocessing: expect.arrayContaining(['columns in the order x, y']),
  });
});

describe('columns whose names suggest another order are asked about', () => {
  const named = ['Gap (m)', 'Speed (m/s)', 'Lead speed'];
  test.each([
    ['numbered', 'x10,label,x8,x9\n5,1,3,4\n', three],
    ['as sorted JSON keys', '[{"p10": 5, "p8": 3, "p9": 4}]', three],
    ['with known feature names', 'lead_speed,gap,speed\n5,3,4\n', { ...three, featureNames: named }],
    [
      'with an ONNX input for each',
      'c,a,b\n5,3,4\n',
      { ...three, inputs: [...'abc'].map((name) => ({ name, shape: [1, 1] })) },
    ],
  ])('%s', async (_, content, target) => {
    expect((await answers(content, target)).map(({ rows }) => rows[0])).toEqual([
      [3, 4, 5],
      [5, 3, 4],
    ]);
  });

  test('but not where the names tell nothing', async () => {
    for (const header of ['V14,V4,V12', 'c,a,b', 'x1,x2,x3'])
      expect((await read(`${header}\n5,3,4\n`, three)).rows).toEqual([[5, 3, 4]]);
  });
});

test('an empty column does not let a label pass for a value', async () => {
  for (const table of ['2,0.5,7,\n1,0.5,8,\n', '2,,0.5,7\n', '0.5,,7,2\n', 'kind,a,b,c\n2,0.5,7\n']) {
    await expect(read(table, three)).rejects.toThrow(/column .* is empty, and column .* may hold labels/);
  }
  expect((await answers('2,0.5,7,\n', three))[0].rows).toEqual([[2, 0.5, 7]]);
  expect((await read('0,51,255,0,\n', pictures(2, 2))).rows).toEqual([[0, 0.2, 1, 0]]);
  expect((await read('a,b,c,\n2,0.5,7,\n', three)).rows).toEqual([[2, 0.5, 7]]);
});

test('a column is one input, with decimal commas too', async () => {
  expect((await read('value\n0.5\n1\n2\n', three)).rows).toEqual([[0.5, 1, 2]]);
  expect((await read('0,5\n1\n2,25\n', three)).rows).toEqual([[0.5, 1, 2.25]]);
});

test('a comma on every line of a column is asked about', async () => {
  await expect(read('0,5\n1,5\n2,25\n', three)).rejects.toThrow(/decimal comma\?/);
  expect((await read('0,5\n1,5\n2,25\n', three, { decimal: ',' })).rows).toEqual([[0.5, 1.5, 2.25]]);
});

test('a grid of the picture’s shape is one input', async () => {
  expect((await read('0,51,102\n153,204,255\n', pictures(3, 2))).rows).toEqual([[0, 0.2, 0.4, 0.6, 0.8, 1]]);
  await expect(read('0,51\n102,153\n204,255\n', pictures(3, 2))).rejects.toThrow(/takes 6/);
});

test('the label of a picture with black corners is first unless only the last column varies', async () => {
  expect((await read('7,0,255,51,0\n', pictures(2, 2))).labels).toEqual([7]);
  expect((await read('0,9,255,0,7\n0,9,255,0,2\n0,9,255,0,1\n', pictures(2, 2))).labels).toEqual([7, 2, 1]);
});

test('a black corner is not taken for the label when the real labels do not fit the network', async () => {
  await expect(read('23,0,255,51,0\n4,0,9,9,0\n', pictures(2, 2))).rejects.toThrow(/which column is the label/);
  await expect(read('7,0,255,51,0\nn/a,0,9,9,99\n', pictures(2, 2))).rejects.toThrow(/line 2, column 1: "n.a"/);
});

test('a file that expands past the limit is refused', async () => {
  const member = gzipSync(Buffer.alloc(2 ** 24, '0'));
  await expect(read(Buffer.concat(new Array(17).fill(member)), three)).rejects.toThrow(/limit of 256 MB/);
});
