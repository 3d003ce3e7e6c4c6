import './header.css';
import { CircleHelp, Download, SunMoon } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/Button.tsx';
import { lazy } from '../controls/lazy.tsx';
import { Menu } from '../controls/Menu.tsx';
import { isLocked } from '../state/restrictions.ts';
import { model } from '../state/workbench.ts';
import { exportActions } from './exports.ts';
import icon from './icon.svg';
import { Slot } from './Slot.tsx';
import { toggleTheme } from './theme.ts';

const HelpDialog = lazy(async () => (await import('./HelpDialog.tsx')).HelpDialog);

function ExportMenu() {
  return (
    <Menu kind="quiet" icon={Download} label="Export" actions={exportActions()}>
      <span>Export</span>
    </Menu>
  );
}

export function Header() {
  const [helping, setHelping] = useState(false);
  return (
    <header class="header">
      <h1>
        <img src={icon} alt="" />
        polycert
      </h1>
      <p>
        Can a small change fool a neural network? <span class="muted">Prove that none can, or find one that does.</span>
      </p>
      <div class="header-actions">
        <Button kind="quiet" icon={CircleHelp} label="How it works" onClick={() => setHelping(true)} />
        <Button kind="quiet" icon={SunMoon} label="Switch between light and dark" onClick={toggleTheme} />
        {model.value && !isLocked('export') && <ExportMenu />}
        <Slot name="header" />
      </div>
      {helping && <HelpDialog onClose={() => setHelping(false)} />}
    </header>
  );
}
