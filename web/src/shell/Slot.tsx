import { slots } from './slots.ts';

export function Slot({ name }: { name: keyof typeof slots }) {
  return (
    <>
      {slots[name].value.map((Part) => (
        <Part key={Part} />
      ))}
    </>
  );
}
