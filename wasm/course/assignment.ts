/** The assignment document. docs/assignment.schema.json is made from these schemas. */
import * as z from 'zod/mini';
import type { ControlName, PanelName } from '../../web/src/state/restrictions.ts';
import {
  denseNetworkSchema,
  indexSchema,
  localProblemSchema,
  methodSchema,
  numbersSchema,
  propertySchema,
  regionSchema,
} from '../api/schema.ts';
import { modelReferenceSchema } from '../links/certification.ts';

export const showable = [
  'model',
  'input',
  'region',
  'property',
  'verdict',
  'counterexample',
  'scores',
  'layers',
  'compare',
  'plane',
  'dataset',
  'graph',
  'explain',
] as const satisfies PanelName[];

export const unlockable = [
  'model',
  'input',
  'regionKind',
  'region',
  'property',
  'method',
  'export',
] as const satisfies ControlName[];

/** About twenty seconds. With the limits on tasks and cases, it bounds the work that a submission can cause. */
export const mostBudget = 200_000;

function about<T extends z.ZodMiniType>(description: string, schema: T): T {
  const described = z.clone(schema);
  z.globalRegistry.add(described, { description });
  return described;
}

const listOf = <T extends z.ZodMiniType>(item: T, least: number, most: number) =>
  z.array(item).check(z.minLength(least), z.maxLength(most));

const name = z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'expected lower-case letters, digits and hyphens'));
const title = z.string().check(z.minLength(1), z.maxLength(200));
const markdown = z.string().check(z.maxLength(20_000));
const positive = z.number().check(z.positive());
const nonNegative = z.number().check(z.nonnegative());
const budget = about('Work units for each run of the engine.', z.int().check(z.positive(), z.lte(mostBudget)));

const network = z.union(
  [
    about('A gallery network, by its file name without .onnx.', z.strictObject({ gallery: name })),
    about('A small network, written out.', denseNetworkSchema),
    about('Any ONNX file, by its hash.', z.strictObject(z.omit(modelReferenceSchema, { files: true }).shape)),
  ],
  { error: 'expected {gallery}, {layers} or {sha256, name}' },
);

const input = z.union(
  [
    about('One of the gallery network’s samples.', z.strictObject({ sample: indexSchema })),
    localProblemSchema.shape.input,
  ],
  { error: 'expected {sample} or {values}' },
);

const vary = z.strictObject({
  seed: z.optional(about('Tasks with the same seed make the same draws. The default is the task’s id.', name)),
  weights: z.optional(about('Each weight is drawn from these.', listOf(z.number(), 1, 50))),
  biases: z.optional(
    about('With `weights`, each bias is drawn from these. The default is 0.', listOf(z.number(), 1, 50)),
  ),
  inputs: z.optional(about('The input is drawn from these.', listOf(input, 1, 200))),
  shift: z.optional(
    about(
      'A picture moves by whole pixels. Any other input, with its box, moves by multiples of `step`.',
      z.strictObject({ most: positive, step: z.optional(positive) }),
    ),
  ),
  sizes: z.optional(
    about('The region’s ε, pixel count, patch side or angle is drawn from these.', listOf(positive, 1, 50)),
  ),
});

const { normalisation, classNames, featureNames } = localProblemSchema.shape;

const setup = z.strictObject({
  network,
  input,
  region: regionSchema,
  property: propertySchema,
  normalisation,
  classNames,
  featureNames,
  vary: z.optional(about('What a student’s ID decides. Without it, all students get the same.', vary)),
});

function task<const K extends string, Shape extends z.core.$ZodShape>(kind: K, shape: Shape) {
  return z.strictObject({
    id: about('Answers and variants are tied to it.', name),
    kind: z.literal(kind),
    title,
    text: about('Markdown, with mathematics between $ or $$.', z._default(markdown, '')),
    points: nonNegative.check(z.lte(10_000)),
    hints: z._default(listOf(markdown, 0, 10), []),
    feedback: about('Whether students may check their answer before handing it in.', z._default(z.boolean(), false)),
    show: about('The workbench’s panels that students see.', z._default(z.array(z.enum(showable)), [])),
    unlock: about('The workbench’s controls that students may use.', z._default(z.array(z.enum(unlockable)), [])),
    ...shape,
  });
}

const taskSchema = z.discriminatedUnion('kind', [
  task('bounds', {
    setup,
    method: z.enum(['interval', 'deeppoly']),
    tolerance: about('How far a number may be out.', z._default(positive.check(z.gte(1e-4)), 0.005)),
  }),
  task('slopes', { setup }),
  task('counterexample', {
    setup,
    guide: about('Whether students see which way each pixel pushes the answer.', z._default(z.boolean(), true)),
  }),
  task('certify', {
    setup,
    methods: listOf(methodSchema, 1, 5),
    budget,
    step: about('The best size is looked for among the multiples of this.', positive),
    most: about('The largest size that may be claimed.', positive),
  }),
  task('repair', {
    setup,
    examples: about('Inputs that must keep the class that the given network assigns.', listOf(numbersSchema, 1, 100)),
    changes: about('How many weights and biases may change.', z.int().check(z.positive())),
    budget,
    key: z.optional(about('A repaired network, where changing one number is not enough.', denseNetworkSchema)),
  }),
  task('verifier', {
    setup,
    asks: z.enum(['bounds', 'verdicts']),
    sizes: about('One case for each of these sizes of the region.', listOf(positive, 1, 20)),
    reference: about('The method whose precision earns full marks.', z.enum(['interval', 'zonotope', 'deeppoly'])),
    allowance: about('For rounding: this much, or this share of a bound above 1.', z._default(nonNegative, 1e-4)),
    budget,
  }),
  task('choice', {
    setup: z.optional(setup),
    choices: listOf(z.strictObject({ id: name, text: markdown }), 2, 20),
    multiple: z._default(z.boolean(), false),
    key: z.optional(about('The ids of the right choices. Only in the teacher’s copy.', listOf(name, 1, 20))),
  }),
  task('number', {
    setup: z.optional(setup),
    tolerance: z._default(nonNegative, 0),
    key: z.optional(
      about(
        'A number, or the margin that a method proves on the student’s variant. Only in the teacher’s copy.',
        z.union([z.number(), z.strictObject({ margin: z.enum(['interval', 'zonotope', 'deeppoly']) })]),
      ),
    ),
  }),
]);

export const assignmentSchema = z.strictObject({
  $schema: z.optional(z.string()),
  format: z.literal('polycert-assignment'),
  version: z.literal(1, { error: 'this polycert reads version 1 only; update it' }),
  copy: z.enum(['teacher', 'student']),
  id: about('Submissions and variants are tied to it.', name),
  title,
  text: z._default(markdown, ''),
  identity: about('What students are asked for, such as "university login".', z._default(title, 'student ID')),
  tasks: listOf(taskSchema, 1, 50),
});

export type Assignment = z.infer<typeof assignmentSchema>;
export type Task = z.infer<typeof taskSchema>;
export type KindName = Task['kind'];
export type TaskOf<K extends KindName> = Extract<Task, { kind: K }>;
export type Setup = z.infer<typeof setup>;
export type Vary = z.infer<typeof vary>;
export type Network = Setup['network'];

export const totalPoints = ({ tasks }: Assignment) => roundPoints(tasks.reduce((sum, { points }) => sum + points, 0));
export const roundPoints = (points: number) => Math.round(points * 100) / 100;
