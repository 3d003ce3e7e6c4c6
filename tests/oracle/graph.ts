// onnxruntime-web ships the generated ONNX messages but does not export them.
import messages from '../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';

const { ModelProto } = messages.onnx;

export const types = { float: 1, int32: 6, int64: 7, bool: 9, float16: 10, double: 11 } as const;
export type ElementType = keyof typeof types;
export type Dimensions = (number | string)[];

/** A bare number or list is of integers; floats and tensors are wrapped. */
export type Attribute =
  number | number[] | string | { float: number } | { floats: number[] } | { tensor: object } | { graph: object };
export type Attributes = Record<string, Attribute | undefined>;

export const sizeOf = (shape: readonly number[]) => shape.reduce((a, b) => a * b, 1);

function rawData(type: ElementType, values: number[]): Uint8Array {
  if (type === 'int64') return new Uint8Array(BigInt64Array.from(values, BigInt).buffer);
  const array = {
    float: Float32Array,
    double: Float64Array,
    int32: Int32Array,
    bool: Uint8Array,
    float16: Uint16Array,
  };
  return new Uint8Array(new array[type](values).buffer);
}

export function tensor(type: ElementType, dims: number[], values: number[]) {
  return { dims, dataType: types[type], rawData: rawData(type, values) };
}

function attribute(name: string, value: Attribute) {
  if (typeof value === 'number') return { name, type: 2, i: value };
  if (typeof value === 'string') return { name, type: 3, s: new TextEncoder().encode(value) };
  if (Array.isArray(value)) return { name, type: 7, ints: value };
  if ('float' in value) return { name, type: 1, f: value.float };
  if ('graph' in value) return { name, type: 5, g: value.graph };
  return 'floats' in value ? { name, type: 6, floats: value.floats } : { name, type: 4, t: value.tensor };
}

function valueInfo(name: string, type: ElementType, shape?: Dimensions) {
  const dim = shape?.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType: types[type], shape: dim && { dim } } } };
}

/** An ONNX model being written. Each method returns the name of the tensor that it makes. */
export class Graph {
  nodes: { opType: string; name: string; input: string[]; output: string[]; attribute: object[]; domain?: string }[] =
    [];
  initializers: object[] = [];
  inputs: ReturnType<typeof valueInfo>[] = [];
  readonly opset: number;
  readonly type: ElementType;
  private names = 0;

  constructor(opset = 17, type: ElementType = 'float') {
    this.opset = opset;
    this.type = type;
  }

  input(shape: Dimensions, name = `x${this.inputs.length}`, type = this.type): string {
    this.inputs.push(valueInfo(name, type, shape));
    return name;
  }

  initializer(fields: object): string {
    const name = `c${this.names++}`;
    this.initializers.push({ name, ...fields });
    return name;
  }

  constant(shape: number[], values: number[], type = this.type): string {
    return this.initializer(tensor(type, shape, values));
  }

  integers(values: number[], shape = [values.length]): string {
    return this.constant(shape, values, 'int64');
  }

  several(opType: string, input: string[], attributes: Attributes, count: number): string[] {
    const name = `${opType.toLowerCase()}${this.names++}`;
    const output = Array.from({ length: count }, (_, i) => `${name}:${i}`);
    const given = Object.entries(attributes).flatMap(([key, value]) =>
      value === undefined ? [] : attribute(key, value),
    );
    this.nodes.push({ opType, name, input, output, attribute: given });
    return output;
  }

  node(opType: string, input: string[], attributes: Attributes = {}): string {
    return this.several(opType, input, attributes, 1)[0] as string;
  }

  /** A node with a list that was an attribute before opset `since`, and an input from then on. */
  listing(opType: string, x: string, since: number, [key, list]: [string, number[]], attributes: Attributes = {}) {
    return this.opset < since
      ? this.node(opType, [x], { ...attributes, [key]: list })
      : this.node(opType, [x, this.integers(list)], attributes);
  }

  /** A subgraph of the nodes that `build` adds. */
  branch(build: () => string): Attribute {
    const start = this.nodes.length;
    const output = [valueInfo(build(), this.type)];
    return { graph: { name: 'branch', node: this.nodes.splice(start), output } };
  }

  bytes(...outputs: string[]): Uint8Array {
    const domains = new Set(this.nodes.flatMap((node) => node.domain ?? []));
    const model = ModelProto.fromObject({
      irVersion: 8,
      opsetImport: [{ version: this.opset }, ...[...domains].map((domain) => ({ domain, version: 1 }))],
      graph: {
        name: 'test',
        node: this.nodes,
        initializer: this.initializers,
        input: this.inputs,
        output: outputs.map((name) => valueInfo(name, this.type)),
      },
    });
    return new Uint8Array(ModelProto.encode(model).finish());
  }

  toString(): string {
    const line = (node: Graph['nodes'][number]) =>
      `${node.output} = ${node.opType}(${node.input}) ${node.attribute.map((each) => JSON.stringify(each))}`;
    return [`opset ${this.opset}, ${this.type}`, JSON.stringify(this.inputs), ...this.nodes.map(line)].join('\n');
  }
}
