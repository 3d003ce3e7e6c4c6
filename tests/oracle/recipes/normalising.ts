import type { Draft, Recipe } from './draft.ts';

const epsilon = { float: 0.25 };

/** By default the statistics are taken in float32, which is refused in a model of doubles. */
const suits = (d: Draft, opset: number) => d.since(opset) && d.graph.type === 'float';

function overLastAxes(type: string, opset: number, mayShift: boolean): Recipe {
  return (d) => {
    const axis = d.dice.maybe(d.axis());
    const shape = d.shape.slice(axis ?? -1);
    const shift = mayShift && d.dice.chance() ? [d.weights(shape)] : [];
    return suits(d, opset) && d.apply(type, [d.weights(shape), ...shift], { axis, epsilon });
  };
}

const perChannel = (d: Draft) => [d.weights([d.length(1)]), d.weights([d.length(1)])];

export const normalising: Record<string, Recipe> = {
  LayerNormalization: overLastAxes('LayerNormalization', 17, true),
  RMSNormalization: overLastAxes('RMSNormalization', 23, false),
  InstanceNormalization: (d) => d.rank >= 3 && d.apply('InstanceNormalization', perChannel(d), { epsilon }),
  GroupNormalization: (d) =>
    suits(d, 21) &&
    d.rank >= 3 &&
    d.apply('GroupNormalization', perChannel(d), { epsilon, num_groups: d.length(1) % 2 === 0 ? 2 : 1 }),
};
