import { InputError } from '../../api/errors.ts';
import { readCells } from '../../inputs/cells.ts';
import type { InputFile } from '../../inputs/dataset.ts';
import { naming, quote, readText } from '../../inputs/file.ts';
import { parseNumber } from '../../inputs/numbers.ts';
import { writeCsv } from '../../inputs/write-csv.ts';
import { type Assignment, roundPoints, totalPoints } from '../assignment.ts';
import { foldId, spellingsOf } from '../student.ts';
import type { Row } from './grade.ts';

export interface Gradebook {
  /** In Canvas's spelling and order, with where each is in the file. */
  identity: { name: string; at: number }[];
  header: string[];
  pointsPossible: string[];
  students: string[][];
}

export interface CanvasImport {
  csv: string;
  /** What became of the column. */
  summary: string;
  /** In the gradebook, with no graded submission. */
  missing: string[];
  /** Graded, but not one student of the gradebook. */
  unmatched: string[];
}

/** Canvas refuses a file whose first columns are not these, in this order. */
const identityColumns = [
  'Student',
  'LastName',
  'FirstName',
  'ID',
  'SIS User ID',
  'SIS Login ID',
  'Integration ID',
  'Root Account',
  'Section',
];
/** Canvas's own number comes last: it is the likeliest to equal someone else's ID by chance. */
const idColumns = ['SIS Login ID', 'SIS User ID', 'Integration ID', 'ID'];

const placeOf = (header: string[], name: string) => header.findIndex((cell) => foldId(cell) === foldId(name));
const isHeader = (line: string[]) => placeOf(line, 'ID') >= 0 && placeOf(line, 'Section') >= 0;

export function readGradebook(file: InputFile): Promise<Gradebook> {
  return naming(file.name, async () => {
    const text = await readText(file, 'a CSV file');
    // Canvas writes commas or semicolons, by the teacher's settings, and a spreadsheet may save tabs.
    const tables = [',', ';', '\t'].map((delimiter) => readCells(text, { delimiter }));
    const table = tables.find(({ rows }) => rows.some(isHeader));
    if (!table) throw new InputError('it has no "ID" and "Section" columns; export the gradebook from Canvas as CSV');
    const [fault] = table.errors;
    if (fault) throw new InputError(`line ${(fault.row ?? 0) + 1}: ${fault.message.toLowerCase()}`);
    const lines = table.rows;
    const [header = [], ...body] = lines.slice(lines.findIndex(isHeader));
    const identity = identityColumns.map((name) => ({ name, at: placeOf(header, name) })).filter(({ at }) => at >= 0);
    if (identity[0]?.name === 'ID')
      throw new InputError('it has no "Student" column; export the gradebook from Canvas again');
    const students = body.filter((line) => line[placeOf(header, 'ID')] && !isHeader(line));
    for (const line of students) {
      const id = line[placeOf(header, 'ID')] ?? '';
      if (!/^\d+$/.test(id))
        throw new InputError(`line ${lines.indexOf(line) + 1}: ${quote(id)} is not a Canvas ID; export it again`);
    }
    if (students.length === 0) throw new InputError('it lists no students');
    const pointsPossible = body.find((line) => line.some((cell) => foldId(cell) === 'points possible')) ?? [];
    return { identity, header, pointsPossible, students };
  });
}

/** An exact ID wins over the first part of an address. Several lines are returned only if it is ambiguous. */
function linesFor({ header, students }: Gradebook, student: string): string[][] {
  const spellings = [(cell: string) => [foldId(cell)], spellingsOf];
  for (const spell of spellings) {
    for (const at of idColumns.map((name) => placeOf(header, name))) {
      const found = students.filter((line) => spell(line[at] ?? '').includes(student));
      if (found.length > 0) return found;
    }
  }
  return [];
}

function columnFor({ header }: Gradebook, title: string, mustExist: boolean): number {
  const names = header.map(foldId);
  const named = [...header.keys()].filter((at) =>
    [names[at], names[at]?.replace(/ ?\(\d+\)$/, '')].includes(foldId(title)),
  );
  if (named.length > 1)
    throw new InputError(`the gradebook has several columns ${quote(title)}; name one with its number`);
  if (named.length === 0 && mustExist) throw new InputError(`the gradebook has no column ${quote(title)}`);
  return named[0] ?? -1;
}

function readPoints(cell: string): number {
  const points = parseNumber(cell.replace(/^(\d+),(\d{1,2})$/, '$1.$2'));
  if (Number.isNaN(points)) throw new InputError(`the gradebook’s Points Possible is ${quote(cell)}, not a number`);
  return points;
}

/** `column` names an existing assignment. Without it, the one with the assignment's title is used, or made. */
export function fillGradebook(
  gradebook: Gradebook,
  assignment: Assignment,
  rows: Row[],
  column?: string,
): CanvasImport {
  const { identity, header, students, pointsPossible } = gradebook;
  const at = columnFor(gradebook, column ?? assignment.title, column !== undefined);
  const total = totalPoints(assignment);
  // Importing sets the column's points, so a guess at them would change the assignment in Canvas.
  if (at >= 0 && pointsPossible.length === 0)
    throw new InputError('the gradebook has no "Points Possible" line; export it again');
  const possible = readPoints(pointsPossible[at] || '0') || total;
  const graded = rows
    .filter(({ scores }) => scores)
    .map((row) => ({ ...row, lines: linesFor(gradebook, row.student ?? '') }));
  const grades = new Map<string[], number>();
  const unmatched: string[] = [];
  for (const row of graded) {
    const [line, other] = row.lines;
    const twin = graded.find((another) => another !== row && another.lines.length === 1 && another.lines[0] === line);
    if (line && !other && !twin) grades.set(line, roundPoints(((row.total ?? 0) * possible) / (total || 1)));
    else if (other) unmatched.push(`${row.student} (fits ${row.lines.length} students)`);
    else unmatched.push(twin ? `${row.student} (the same student as ${twin.student})` : (row.student ?? ''));
  }
  const cellsOf = (line: string[]) => identity.map((part) => line[part.at] ?? '');
  const nameOf = (line: string[]) => {
    const id = idColumns.map((name) => line[placeOf(header, name)]).find(Boolean);
    return `${cellsOf(line)
      .slice(
        0,
        identity.findIndex(({ name }) => name === 'ID'),
      )
      .join(', ')} (${id})`;
  };
  const title = header[at] ?? assignment.title;
  const scaled = possible === total ? '' : `, scaled from ${total} to its ${possible} points`;
  return {
    // A student without a grade has no line, so that importing leaves whatever Canvas holds for them.
    csv: writeCsv([
      [...identity.map(({ name }) => name), title],
      [...identity.map((_, index) => (index === 0 ? 'Points Possible' : '')), possible],
      ...students.flatMap((line) => (grades.has(line) ? [[...cellsOf(line), grades.get(line) ?? '']] : [])),
    ]),
    summary: `${grades.size} of ${students.length} students, in the ${at < 0 ? 'new ' : ''}column “${title}”${scaled}`,
    missing: students.filter((line) => !grades.has(line)).map(nameOf),
    unmatched,
  };
}
