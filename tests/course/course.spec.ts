import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { writeAssignmentLink } from '../../wasm/course/documents.ts';
import { Sitting } from '../../wasm/course/sitting.ts';
import { polycert } from '../cli/polycert.ts';
import { stored } from '../links/browser.ts';
import { expect, expectAccessible, file, test } from '../web/fixtures.ts';
import { Workbench } from '../web/workbench.ts';
import { canvasExport, example, examplePath, labOn, sit, withOnly } from './classroom.ts';

/** A student's view, in a page or in a frame. */
class Student {
  constructor(readonly place) {}
  button = (name) => this.place.getByRole('button', { name, exact: true });
  field = (name) => this.place.getByRole('textbox', { name, exact: true });
  open = (title) => this.place.getByRole('navigation').getByRole('button', { name: title }).click();

  async start(typed = 's001') {
    await this.field('Your student ID').fill(typed);
    await this.button('Continue').click();
    await expect(this.place.locator('code')).toHaveText('s001');
    await this.button('Yes, start').click();
  }

  async expectFeedback(text) {
    await this.button('Check').click();
    await expect(this.place.getByRole('status', { name: 'Feedback' })).toContainText(text);
  }
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return readFileSync(await download.path());
}

async function upload(page, button, { name, bytes }) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: bytes });
}

test('a teacher writes an assignment, a student solves it in a frame on another origin, and the teacher grades it', async ({
  bench,
  page,
  serve,
  files,
}) => {
  await bench.openGallery('toy');
  await bench.button('Assignments').click();
  await bench.button('Write one').click();
  await bench.field('Title').fill('Intervals');
  await bench.button('Add a task').click();
  await bench.button('Work the bounds by hand').click();
  await bench.select('Worked with').selectOption({ label: 'Intervals' });
  await bench.field(/^Text, in Markdown/).fill('Bound **each** $x_i$.');
  await bench.button('Add a task').click();
  await bench.button('Choice question').click();
  await bench.field('Choice 2').fill('Sound');
  await page.getByRole('radio', { name: 'Choice 2 is right' }).check();
  await expectAccessible(page);

  await bench.button('Preview').click();
  const preview = new Student(page);
  await preview.start();
  await preview.button('Fill in the key').click();
  await preview.expectFeedback('3 of 3 points');
  await expect(bench.verdict).toBeHidden();
  const key = await page.locator('.typed-number').evaluateAll((cells) => cells.map((cell) => cell.value));
  await bench.button('Back to editing').click();
  await bench.button('Hand out').click();
  const snippet = await bench.field('HTML for Canvas or Moodle').inputValue();
  await expect(page.getByRole('list', { name: 'Trials' })).toContainText(/Solvable for \d+ students/);
  const teacherCopy = await saved(page, bench.button('Save the teacher’s copy'));

  files.write('index.html', `<!doctype html><title>Course</title>${snippet}`);
  const platform = await serve(files.folder);
  const course = await page.context().newPage();
  await course.goto(platform.url);
  const frame = course.frameLocator('iframe');
  const student = new Student(frame);
  await student.start('  S001 ');
  await expect(frame.locator('.markdown strong')).toHaveText('each');
  await expect(frame.locator('.markdown .katex').first()).toBeVisible();
  const cells = frame.locator('.typed-number');
  for (const [at, value] of key.entries()) await cells.nth(at).fill(at === 2 ? '99' : value);
  await student.expectFeedback('The first wrong step is the bounds of x4');
  await student.button('Next task').click();
  await frame.getByRole('radio', { name: 'Sound' }).check();
  await expect(student.button('Check')).toBeHidden();
  await student.open('Work the bounds');
  await expect(cells.nth(2)).toHaveValue('99');
  const { id } = JSON.parse(String(teacherCopy));
  await expect.poll(async () => (await stored(frame, `place:${id}`)).task).toBe('bounds-1');
  await course.reload();
  await expect(cells.nth(2)).toHaveValue('99');
  await student.button('Hand in').click();
  const submission = await saved(course, student.button('Save the submission'));
  const link = await student.field('The same submission, as a link').inputValue();
  await course.close();

  await bench.button('Close').click();
  await bench.button('Grade').click();
  await bench.button('Choose files').waitFor();
  await bench.drop([file('class.zip', zipSync({ 'a.json': submission, 'b.pdf': strToU8('%PDF') }))]);
  await expect(page.getByRole('row', { name: /^s001/ }).getByRole('cell')).toHaveText(['3.7', '2.7', '1']);
  await expect(page.getByRole('row', { name: /b\.pdf/ })).toContainText('not a polycert submission');
  await expectAccessible(page);
  expect(String(await saved(page, bench.button('Save as CSV')))).toContain('s001,3.7,4,2.7,1,graded');
  await upload(page, bench.button('Fill a Canvas export'), file('canvas.csv', canvasExport));
  await expect(page.getByRole('dialog')).toContainText('Two, Student');
  expect(String(await saved(page, bench.button('Save the file to import')))).toContain('s001,Section A,22.2');
  const { lines } = await polycert(['grade', files.write('teacher.json', teacherCopy), link, '--format', 'json']);
  expect(lines[0].total).toBe(3.7);
});

test('a student paints, certifies and repairs, and the command line gives the marks that the page did', async ({
  page,
  site,
  engine,
  files,
}) => {
  const assignment = await example('attack-against-proof');
  const key = await new Sitting(assignment, 's001', labOn(engine)).solve();
  const answerTo = (id) => key.answers.find(({ task }) => task === id).answer;
  await page.goto(writeAssignmentLink(assignment, site.url));
  const [student, bench] = [new Student(page), new Workbench(page)];
  await student.start();

  const guide = page.getByRole('application', { name: /^The guide/ });
  await bench.drag(guide, [
    [0.05, 0.05],
    [0.06, 0.05],
  ]);
  await student.expectFeedback('still holds');
  await expectAccessible(page);
  // Each row in runs of one brush, as the key has it.
  await bench.select('Brush width').selectOption({ label: '1 px' });
  const { problem } = (await sit(labOn(engine), assignment.id, 'paint')).variant;
  const brighter = answerTo('paint').input.map((value, at) => value > problem.input.values[at]);
  for (const brush of ['Brighten', 'Darken']) {
    await bench.choose(brush);
    await guide.evaluate(
      (surface, wanted) => {
        const box = surface.getBoundingClientRect();
        surface.setPointerCapture = () => {};
        return wanted.reduce(async (before, paint, at) => {
          await before;
          const place = {
            clientX: box.left + (((at % 28) + 0.5) * box.width) / 28,
            clientY: box.top + ((Math.floor(at / 28) + 0.5) * box.height) / 28,
          };
          for (const type of paint ? ['pointerdown', 'pointerup'] : [])
            surface.dispatchEvent(new PointerEvent(type, { ...place, isPrimary: true }));
          await new Promise((resolve) => queueMicrotask(() => queueMicrotask(resolve)));
        }, Promise.resolve());
      },
      brighter.map((up) => up === (brush === 'Brighten')),
    );
  }
  await student.expectFeedback('3 of 3 points');

  await student.open('Prove what you can');
  await bench.choose('Complete search');
  await student.field('Your ε, exact value').fill(String(answerTo('prove').size));
  await expect(page.getByRole('status', { name: 'Attempt' })).toContainText('Certified within the budget');
  await student.expectFeedback('3 of 3 points');

  await student.open('Mend a network');
  await bench.expectVerdict('falsified');
  await expect(bench.select('Method')).toBeDisabled();
  await expect(bench.region('Network')).toBeHidden();
  const numbers = answerTo('repair').layers.flatMap(({ weights, bias }) =>
    weights.flatMap((row, at) => [...row, bias[at]]),
  );
  for (const [at, value] of numbers.entries()) await page.locator('.weights input').nth(at).fill(String(value));
  await bench.expectVerdict('certified');
  await student.expectFeedback('3 of 3 points');

  await student.button('Hand in').click();
  const path = files.write('mine.json', await saved(page, student.button('Save the submission')));
  expect((await polycert(['grade', examplePath(assignment.id), path, '--format', 'json'])).lines[0].total).toBe(9);
});

test('slopes, angles and a student’s own verifier are checked on a phone', async ({ page, site, engine }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const student = new Student(page);
  const begin = async (id, task) => {
    await page.goto(writeAssignmentLink(await withOnly(id, task), site.url));
    await student.start();
    return (await sit(labOn(engine), id, task)).key();
  };
  for (const [name, slope] of Object.entries(await begin('deeppoly-by-hand', 'slopes'))) {
    await student.field(`Lower slope of ${name}, exact value`).fill(String(slope));
  }
  await expect(page.locator('.substitution')).toHaveAttribute('data-proved', 'true');
  await student.expectFeedback('the proof goes through');
  const { parameters } = await begin('rotations', 'turn');
  await student.field('Rotation, exact value').fill(String(parameters.rotate));
  await student.expectFeedback('This is a counterexample');

  const results = (await begin('intervals', 'program')).flatMap(({ lower, upper }, at) =>
    lower.map((end, output) => [at + 1, output, end, at === 0 ? end : upper[output]].join()),
  );
  await upload(page, student.button('Upload results.csv'), file('results.csv', 'case,verdict\n1,sat'));
  await expect(page.getByRole('alert')).toContainText('must name the columns');
  await upload(
    page,
    student.button('Upload results.csv'),
    file('results.csv', `case,output,lower,upper\n${results.join('\n')}`),
  );
  await student.expectFeedback('3 of 4 points. Cases: 3 sound, 1 refuted.');
  expect(JSON.parse(String(await saved(page, student.button('Save that input'))))).toHaveLength(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('in another site’s frame, where storage is blocked, the page says so, and the saved file brings the work back', async ({
  page,
  site,
  serve,
  files,
}) => {
  // Browsers differ in whether they block it by themselves.
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  const link = writeAssignmentLink(await withOnly('intervals', 'dependency'), site.url);
  files.write(
    'index.html',
    `<!doctype html><title>Course</title><iframe src="${link}" width="100%" height="760"></iframe>`,
  );
  await page.goto((await serve(files.folder, { name: 'localhost' })).url);
  const frame = page.frameLocator('iframe');
  const student = new Student(frame);
  await student.start();
  await expect(frame.getByRole('note')).toContainText('not saving your work');
  await student.field('Your answer').fill('24/2');
  const bytes = await saved(page, student.button('Save the file'));
  await page.reload();
  await student.start();
  await student.button('Hand in').click();
  await upload(page, student.button('Continue from a saved file'), { name: 'mine.json', bytes });
  await expect(frame.getByRole('dialog')).toContainText('Took up 1 answer');
  await student.button('Close').click();
  await expect(student.field('Your answer')).toHaveValue('24/2');
});

test('a teacher’s text can neither run nor load anything', async ({ page, site }) => {
  const text = [
    '<script>document.title = "run"</script> <img src="tracker.png" onerror="document.title = \'run\'">',
    '[bad](javascript:alert(1)) [good](https://example.org/) ![picture](tracker.png) costs $5 or $6',
    '$\\href{javascript:alert(1)}{x}$ $\\includegraphics{tracker.png}$',
  ].join('\n\n');
  await page.goto(
    writeAssignmentLink(await withOnly('intervals', 'dependency', (task) => ({ ...task, text })), site.url),
  );
  await new Student(page).start();
  const markdown = page.getByRole('region', { name: 'Task' }).locator('.markdown');
  await expect(markdown).toContainText('<script>document.title = "run"</script>');
  await expect(markdown).toContainText('costs $5 or $6');
  await expect(markdown.locator('a, img, script')).toHaveText(['good']);
  expect(site.requests.filter((url) => url.includes('tracker'))).toEqual([]);
});

test('every kind of task is ready to hand out as the workbench first makes it, and the draft survives a reload', async ({
  bench,
  page,
}) => {
  await bench.button('Assignments').click();
  await bench.button('Write one').click();
  const add = async (kind) => {
    await bench.button('Add a task').click();
    await page.locator('.menu-items').getByRole('button', { name: kind }).click();
  };
  await add('Choose the slopes');
  await expect(bench.alert).toContainText('needs a small dense network');
  await add('Bring your own verifier');
  await bench.openGallery('toy');
  for (const kind of [
    'Work the bounds',
    'Choose the slopes',
    'Find a counter',
    'Certify the',
    'Repair the',
    'Number',
  ]) {
    await add(kind);
    await expect(bench.region('Task').getByRole('heading')).toContainText(kind);
  }
  await bench.button('Hand out').click();
  const trials = page.getByRole('list', { name: 'Trials' });
  await expect(trials).toHaveAttribute('aria-busy', 'false', { timeout: 150_000 });
  await expect(trials.getByRole('listitem')).toHaveText(Array(7).fill(/Solvable( for \d+ students|, and the same)/));
  await page.reload();
  await bench.button('Assignments').click();
  await expect(page.getByRole('list', { name: 'Your draft' })).toContainText('7 tasks');
});

test('a site offers its assignment to students, and a dropped folder is graded', async ({
  page,
  serve,
  files,
  engine,
}) => {
  const path = examplePath('intervals');
  await polycert(['site', join(files.folder, 'site'), '--assignment', path]);
  await page.goto((await serve(join(files.folder, 'site'))).url);
  const bench = new Workbench(page);
  await bench.button('Assignments').click();
  await bench.button('Start “Intervals”').click();
  await new Student(page).start();
  await bench.button('Leave the assignment').click();
  await bench.expectVerdict('certified');

  await bench.button('Assignments').click();
  await bench.button('Grade a class').click();
  await upload(page, bench.button('Open the teacher’s copy'), file('intervals.json', readFileSync(path)));
  await bench.button('Choose a folder').waitFor();
  mkdirSync(join(files.folder, 'class/deep'), { recursive: true });
  files.write('class/.DS_Store', 'litter');
  files.write(
    'class/deep/a.json',
    JSON.stringify(await new Sitting(await example('intervals'), 's002', labOn(engine)).solve()),
  );
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(files.folder, 'class')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 700, y: 200, data });
  await expect(bench.region('Grader').getByRole('status')).toHaveText('1 submission graded');
  await bench.button('s002').click();
  await expect(page.getByRole('dialog', { name: 's002: 12 of 12' })).toContainText('Every step is right');
});
