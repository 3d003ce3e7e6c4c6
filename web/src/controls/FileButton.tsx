import { useRef } from 'preact/hooks';
import { Button, type ButtonProps } from './Button.tsx';

interface Props extends ButtonProps {
  onFiles(files: File[]): void;
}

export function FileButton({ onFiles, ...button }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Otherwise choosing the same file again, after mending it, would not be a change.
          currentTarget.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
