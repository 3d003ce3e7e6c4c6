/** The commands for teachers. */

import { type Command, Option } from 'commander';
import { baseOption, threadsOption } from './common.ts';
import { collect, integerFrom } from './values.ts';

export const GRADE_FORMATS = ['table', 'csv', 'json', 'gradescope', 'prairielearn'] as const;

export function addCourseCommands(program: Command): void {
  const command = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .argument('<assignment>', 'the teacher’s copy')
      .option('--network <file>', 'a network that the assignment names by its hash', collect);
  command('assign', 'try an assignment on made-up students, and print the link for the class')
    .option('--students <count>', 'how many to try', integerFrom(0), 20)
    .option('--output <file>', 'also write the students’ copy as a file')
    .addOption(baseOption())
    .action(async (assignment, flags) => (await import('../commands/assign.ts')).run(assignment, flags));
  command('solve', 'print the answer key for one student, as a submission')
    .requiredOption('--student <id>', 'whose variant to solve')
    .action(async (assignment, flags) => (await import('../commands/solve.ts')).run(assignment, flags));
  command('grade', 'work out the scores of submissions')
    .argument('<submission...>', 'files, folders, zips, links, or texts with links in them')
    .option('--student <id>', 'grade only a submission that was made with this ID')
    .addOption(
      new Option('--metadata <file>', 'take the ID from Gradescope’s submission_metadata.json').conflicts('student'),
    )
    .addOption(new Option('--format <format>', 'what to print').choices(GRADE_FORMATS).default('table'))
    .option('--feedback', 'in the table, say what was wrong with each task')
    .addOption(
      new Option('--canvas <file>', 'from this Canvas gradebook export, print one to import').conflicts('format'),
    )
    .option('--column <name>', 'the Canvas column to fill (default: the assignment’s title)')
    .addOption(threadsOption())
    .action(async (assignment, submissions, flags) =>
      (await import('../commands/grade.ts')).run(assignment, submissions, flags),
    );
  command('autograder', 'write a Gradescope autograder for an assignment')
    .option('--output <file>', 'the zip to write', 'autograder.zip')
    .action(async (assignment, flags) => (await import('../commands/autograder.ts')).run(assignment, flags));
}
