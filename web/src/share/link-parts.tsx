/** What every dialog that hands out a link is made of. */
import { Check, Copy, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { reachOf } from '../../../wasm/links/address.ts';
import { comfortableLinkLength } from '../../../wasm/links/proof-link.ts';
import { Button } from '../controls/Button.tsx';
import { formatCount } from '../controls/format.ts';
import { messageOf } from '../state/notices.ts';
import { choosePublicAddress, publicAddress } from './public-address.ts';
import './share.css';
import { Failure } from '../controls/Failure.tsx';

export function Warning({ children }: { children: ComponentChildren }) {
  return (
    <div class="share-warning" role="note">
      <TriangleAlert aria-hidden="true" />
      <div class="stack">{children}</div>
    </div>
  );
}

export function CopyField({ label, text, primary }: { label: string; text: string; primary?: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  const [last, setLast] = useState({ text: '', copied: false });
  const done = last.text === text && last.copied;
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, copied: true });
    } catch {
      // Frames and plain-HTTP pages may not write to the clipboard.
      field.current?.select();
      setLast({ text, copied: false });
    }
  }
  return (
    <div class="share-field">
      <label for={id}>{label}</label>
      <div class="share-copy">
        <input
          id={id}
          ref={field}
          type="text"
          readOnly
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button kind={primary ? 'primary' : 'plain'} icon={done ? Check : Copy} label={`Copy: ${label}`} onClick={copy}>
          {done ? 'Copied' : 'Copy'}
        </Button>
      </div>
      {last.text === text && !done && (
        <p class="hint" role="status">
          This page may not use the clipboard. The text is selected: copy it yourself.
        </p>
      )}
    </div>
  );
}

interface UrlFieldProps {
  label: string;
  value: string;
  placeholder: string;
  /** May throw, to refuse the text. */
  onChange(text: string): void;
}

export function UrlField({ label, value, placeholder, onChange }: UrlFieldProps) {
  const [draft, setDraft] = useState<{ text: string; error?: string } | null>(null);
  function commit(text: string) {
    try {
      onChange(text.trim());
      setDraft(null);
    } catch (error) {
      setDraft({ text, error: messageOf(error) });
    }
  }
  return (
    <div class="share-field">
      <label>
        {label}
        <input
          type="text"
          inputMode="url"
          spellcheck={false}
          placeholder={placeholder}
          value={draft?.text ?? value}
          onInput={(event) => setDraft({ text: event.currentTarget.value })}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      </label>
      <Failure error={draft?.error} />
    </div>
  );
}

/** The site that links open on, with a warning unless others can reach it. */
export function AddressField() {
  const reach = reachOf(publicAddress.value);
  const field = (value: string) => (
    <UrlField
      label="Public address of a polycert site"
      value={value}
      placeholder="https://you.github.io/polycert/"
      onChange={choosePublicAddress}
    />
  );
  if (reach === 'public') {
    return (
      <details class="share-address">
        <summary class="hint">Links open on {publicAddress.value}</summary>
        {field(publicAddress.value)}
      </details>
    );
  }
  return (
    <Warning>
      <p>
        <strong>Links from here open only on {reach === 'computer' ? 'this computer' : 'your local network'}.</strong>{' '}
        For other people, name a site that they can reach.
      </p>
      {field('')}
    </Warning>
  );
}

export function LengthWarning({ link, children }: { link: string; children?: ComponentChildren }) {
  if (link.length < comfortableLinkLength) return null;
  return (
    <Warning>
      <p>
        At {formatCount(link.length, 'character')}, this link is too long for chat or mail, which may cut it. It works
        in a web page or a README. {children}
      </p>
    </Warning>
  );
}
