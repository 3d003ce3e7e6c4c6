/** Evaluates a VNN-LIB text at a point, sharing no code or normal form with the engine's reader. */

function parse(text: string) {
  const stack: unknown[][] = [[]];
  for (const token of text.replace(/;.*/g, '').match(/[()]|[^\s()[]*\[[^\]]*\]|[^\s()]+/g) ?? []) {
    if (token === '(') stack.push([]);
    else {
      const item = token === ')' ? stack.pop() : token.replace(/\s/g, '');
      stack.at(-1).push(item);
    }
  }
  return stack[0];
}

/** Each variable's spelling, in the order of the flat input or output. */
function namesOf(commands, side: 'input' | 'output', count: number): string[] {
  const network = commands.find(([head]) => head === 'declare-network');
  if (!network) return Array.from({ length: count }, (_, index) => `${side === 'input' ? 'X' : 'Y'}_${index}`);
  return network
    .filter((part) => part[0] === `declare-${side}`)
    .flatMap(([, name, , shape]) =>
      JSON.parse(shape)
        .reduce(
          (indices, length) => indices.flatMap((index) => Array.from({ length }, (_, at) => [...index, at])),
          [[]],
        )
        .map((index) => (index.length > 0 ? `${name}[${index}]` : name)),
    );
}

const chain = (holds) => (values) => values.slice(1).every((value, index) => holds(values[index], value));
const OPERATORS = {
  and: (values) => values.every(Boolean),
  or: (values) => values.some(Boolean),
  not: ([value]) => !value,
  '<=': chain((a, b) => a <= b),
  '>=': chain((a, b) => a >= b),
  '<': chain((a, b) => a < b),
  '>': chain((a, b) => a > b),
  '=': chain((a, b) => a === b),
  '==': chain((a, b) => a === b),
  '+': (values) => values.reduce((a, b) => a + b),
  '*': (values) => values.reduce((a, b) => a * b),
  '-': (values) => (values.length === 1 ? -values[0] : values.reduce((a, b) => a - b)),
};

function evaluate(term, point: Map<string, number>) {
  if (Array.isArray(term)) return OPERATORS[term[0]](term.slice(1).map((part) => evaluate(part, point)));
  return point.get(term) ?? Number(term);
}

/** A range that holds no float32 is met by the nearest one, which here stands for the range's own bound. */
function withinNarrowRanges(conjuncts, point: Map<string, number>, inputs: Set<string>) {
  const ranges = new Map<string, { lower: number; upper: number }>();
  for (const [operator, left, right] of conjuncts) {
    const [name, bound] = inputs.has(left) ? [left, right] : [right, left];
    const value = inputs.has(name) && /^[<>=]=?$/.test(operator) ? evaluate(bound, new Map()) : Number.NaN;
    if (Number.isNaN(value)) continue;
    const range = ranges.get(name) ?? { lower: -Infinity, upper: Infinity };
    if (operator[0] !== (name === left ? '<' : '>')) range.lower = Math.max(range.lower, value);
    if (operator[0] !== (name === left ? '>' : '<')) range.upper = Math.min(range.upper, value);
    ranges.set(name, range);
  }
  let moved = point;
  for (const [name, { lower, upper }] of ranges) {
    const holdsNone = [lower, upper, (lower + upper) / 2]
      .map(Math.fround)
      .every((near) => near < lower || near > upper);
    const bound = [lower, upper].find((end) => Math.fround(end) === point.get(name));
    if (holdsNone && bound !== undefined) moved = (moved === point ? new Map(point) : moved).set(name, bound);
  }
  return moved;
}

function holds(term, point: Map<string, number>, inputs: Set<string>): boolean {
  if (term[0] === 'or') return term.slice(1).some((part) => holds(part, point, inputs));
  if (term[0] !== 'and') return evaluate(term, point);
  const flatten = (part) => (part[0] === 'and' ? part.slice(1).flatMap(flatten) : [part]);
  const conjuncts = flatten(term);
  const moved = withinNarrowRanges(conjuncts, point, inputs);
  return conjuncts.every((part) => holds(part, moved, inputs));
}

/** Whether every assertion holds, with no tolerance: that is, whether the point is unsafe. */
export function satisfies(text: string, input: number[], output: number[]): boolean {
  const commands = parse(text);
  const inputs = namesOf(commands, 'input', input.length);
  const values = [...input, ...output];
  const point = new Map(
    [...inputs, ...namesOf(commands, 'output', output.length)].map((name, at) => [name, values[at]]),
  );
  const assertions = commands.filter(([head]) => head === 'assert').map(([, term]) => term);
  return holds(['and', ...assertions], point, new Set(inputs));
}
