/**
 * The shapes that the API accepts. An unknown key is an error, since ignoring a misspelt one would certify a smaller
 * region than was meant. Whether the values fit each other and the model is the engine's concern.
 */
import * as z from 'zod/mini';
import en from 'zod/v4/locales/en.js';
import type { Activation, DenseNetwork, Options } from './engine.ts';
import { InputError } from './errors.ts';
import type { LocalProblem, Normalisation, Picture, Problem, Property, Region, VnnlibProblem } from './problem.ts';

function findFault(list: unknown): string | undefined {
  if (!Array.isArray(list)) return 'expected an array of numbers';
  for (let i = 0; i < list.length; i++) {
    if (!Number.isFinite(list[i])) return `item ${i} is not a finite number`;
  }
  return undefined;
}

// One check for the whole array: a schema per pixel would take longer than many analyses.
const numbers = z.custom<number[]>((list) => !findFault(list), { error: (issue) => findFault(issue.input) });
export const rowsSchema = z.array(numbers);
const size = z.number().check(z.nonnegative());
const index = z.int().check(z.nonnegative(), z.lte(2 ** 31));
const count = z.int().check(z.positive(), z.lte(2 ** 31));
const range = z.tuple([z.number(), z.number()]);

const pictureSchema = z.strictObject({
  width: count,
  height: count,
  channels: count,
  layout: z.enum(['channels-first', 'channels-last']),
  range,
}) satisfies z.ZodMiniType<Picture>;

const noise = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('linf'), eps: size, mask: z.optional(numbers) }),
  z.strictObject({ kind: z.enum(['l2', 'l1']), eps: size }),
  z.strictObject({ kind: z.literal('l0'), pixels: index }),
  z.strictObject({
    kind: z.literal('patch'),
    width: count,
    height: count,
    at: z.optional(z.strictObject({ x: index, y: index })),
  }),
  z.strictObject({ kind: z.literal('box'), lower: numbers, upper: numbers }),
]);

export const regionSchema = z.strictObject({
  noise: z.optional(noise),
  lighting: z.optional(z.strictObject({ brightness: z.optional(range), contrast: z.optional(range) })),
  geometry: z.optional(
    z.strictObject({
      rotate: z.optional(range),
      translateX: z.optional(range),
      translateY: z.optional(range),
      scale: z.optional(range),
      shear: z.optional(range),
      bounds: z.optional(z.enum(['linear', 'boxes'])),
    }),
  ),
}) satisfies z.ZodMiniType<Region>;

export const propertySchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('class'), label: z.optional(index), rivals: z.optional(z.array(index)) }),
  z.strictObject({
    kind: z.literal('linear'),
    constraints: z.array(z.strictObject({ coefficients: numbers, constant: z.number() })),
  }),
]) satisfies z.ZodMiniType<Property>;

export const normalisationSchema = z.strictObject({
  mean: numbers,
  std: numbers,
}) satisfies z.ZodMiniType<Normalisation>;

const common = {
  version: z.literal(1, { error: 'this polycert reads version 1 only' }),
  normalisation: z.optional(normalisationSchema),
  classNames: z.optional(z.array(z.string())),
  featureNames: z.optional(z.array(z.string())),
};

export const localProblemSchema = z.strictObject({
  ...common,
  kind: z.literal('local'),
  input: z.strictObject({ values: numbers, picture: z.optional(pictureSchema) }),
  region: regionSchema,
  property: propertySchema,
}) satisfies z.ZodMiniType<LocalProblem>;

export const vnnlibProblemSchema = z.strictObject({
  ...common,
  kind: z.literal('vnnlib'),
  text: z.string(),
}) satisfies z.ZodMiniType<VnnlibProblem>;

export const problemSchema = z.discriminatedUnion('kind', [localProblemSchema, vnnlibProblemSchema]);

export const methodSchema = z.enum(['interval', 'zonotope', 'deeppoly', 'optimized', 'complete']);
export const arithmeticSchema = z.enum(['float32', 'exact']);
export const seedSchema = z.int().check(z.nonnegative());

const limit = z.custom<number>((value) => typeof value === 'number' && value >= 0, {
  error: 'expected zero, a positive number or Infinity',
});

export const sizeSchema = z.number().check(z.minimum(0), z.maximum(1e9));

export const limitsSchema = z.strictObject({
  budget: z.optional(limit),
  timeout: z.optional(limit),
  glance: z.optional(z.boolean()),
});

export const optionsSchema = z.strictObject({
  ...limitsSchema.shape,
  method: z.optional(methodSchema),
  arithmetic: z.optional(arithmeticSchema),
  seed: z.optional(seedSchema),
  detail: z.optional(z.boolean()),
}) satisfies z.ZodMiniType<Options>;

// A clip may be open at either end.
const setting = z.custom<number>((value) => typeof value === 'number' && !Number.isNaN(value), {
  error: 'expected a number',
});

export const activationSchema = z.strictObject({
  name: z.string(),
  a: setting,
  b: setting,
}) satisfies z.ZodMiniType<Activation>;

export const denseNetworkSchema = z.strictObject({
  layers: z.array(z.strictObject({ weights: rowsSchema, bias: numbers, activation: z.optional(activationSchema) })),
}) satisfies z.ZodMiniType<DenseNetwork>;

export { count as countSchema, index as indexSchema, numbers as numbersSchema };

const { localeError } = en();

/** A copy of `value` with its keys in the schema's order, or an InputError that says where in `name` the fault is. */
export function parse<T>(schema: z.ZodMiniType<T>, value: unknown, name: string): T {
  const result = schema.safeParse(value, { error: localeError });
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 3).map(({ path, message }) => {
    return `${z.core.toDotPath([name, ...path])}: ${message.replace(/^Invalid input: /, '')}`;
  });
  throw new InputError(faults.join('; '));
}

export const parseProblem = (value: unknown): Problem => parse(problemSchema, value, 'problem');
