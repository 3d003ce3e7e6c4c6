import { Checkbox } from '../controls/Choice.tsx';
import './share.css';

export function Choices<Name extends string>(props: {
  legend: string;
  names: Name[];
  labels: Record<Name, string>;
  chosen: Name[];
  onChange(chosen: Name[]): void;
}) {
  const { names, chosen } = props;
  return (
    <fieldset class="share-choices">
      <legend>{props.legend}</legend>
      {names.map((name) => (
        <Checkbox
          key={name}
          label={props.labels[name]}
          checked={chosen.includes(name)}
          onChange={(on) => props.onChange(names.filter((other) => (other === name ? on : chosen.includes(other))))}
        />
      ))}
    </fieldset>
  );
}
