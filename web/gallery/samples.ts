import type { Input, Picture } from '../../wasm/api/problem.ts';
import encoded from './samples.json' with { type: 'json' };

export interface Sample {
  label: number;
  input: Input;
}

function decode(samples: { label: number; pixels: string }[], side: number, channels: number): Sample[] {
  const picture: Picture = { width: side, height: side, channels, layout: 'channels-first', range: [0, 1] };
  return samples.map(({ label, pixels }) => ({
    label,
    input: { values: Array.from(atob(pixels), (byte) => byte.charCodeAt(0) / 255), picture },
  }));
}

export const digits = decode(encoded.digits, 28, 1);
export const clothes = decode(encoded.clothes, 28, 1);
export const signs = decode(encoded.signs, 32, 3);
