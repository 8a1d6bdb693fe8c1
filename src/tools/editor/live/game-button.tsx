import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../runtime/common/text';
import { Popup } from '../canvas/popup';
import type { Attachment } from './attachment';
import type { LiveFile } from './live-file';
import { useLive } from './use-live';

/** Says whether a game is attached, and opens the form that attaches one. */
export function GameButton({ attachment }: { attachment: Attachment }): VNode {
  const live = useLive(attachment);
  const [isOpen, setOpen] = useState(false);
  const [state, words] = stateOf(live);
  const onClose = (): void => setOpen(false);
  return (
    <>
      <button
        type="button"
        class="button game-button"
        data-state={state}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {words}
      </button>
      {isOpen && (
        <Popup label="Attach to a game" at={undefined} onClose={onClose}>
          <AttachForm {...{ attachment, onClose }} />
        </Popup>
      )}
    </>
  );
}

function stateOf(live: LiveFile | undefined): [state: string, words: string] {
  if (!live) return ['detached', 'Attach to a game'];
  if (!live.isConnected) return ['lost', 'No game'];
  const { isPaused, readOnly } = live.game.status;
  return [isPaused ? 'paused' : 'live', `${isPaused ? 'Paused' : 'Live'}${readOnly ? ', read-only' : ''}`];
}

function AttachForm({ attachment, onClose }: { attachment: Attachment; onClose: () => void }): VNode {
  const { live, way } = attachment;
  const [error, setError] = useState('');
  const onError = (thrown: unknown): void => setError(messageOf(thrown));
  const submit = (event: Event): void => {
    event.preventDefault();
    const address = (event.currentTarget as HTMLFormElement).querySelector('input')!.value.trim();
    attachment.attach(address).then(onClose, onError);
  };
  const toggle = (): void => {
    if (live) return void attachment.detach().then(onClose, onError);
    attachment.connect();
    onClose();
  };
  return (
    <form class="file-form" onSubmit={submit}>
      <h2>Attach to a game</h2>
      <p class="muted">
        {way === 'vite' && 'The editor attaches by itself to the game that Vite serves. For another game, '}
        {way === 'vite' ? 'paste' : 'Paste'} the address that <code>serveInspector</code> gave.
      </p>
      <input
        aria-label="Address"
        aria-invalid={error !== ''}
        placeholder="http://127.0.0.1:…"
        required
        spellcheck={false}
      />
      {error && (
        <p class="alert" role="alert">
          {error}
        </p>
      )}
      <footer>
        {(live || way === 'vite') && (
          <button type="button" class="button" onClick={toggle}>
            {live ? 'Detach' : "Attach to Vite's game"}
          </button>
        )}
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button class="button primary">Attach</button>
      </footer>
    </form>
  );
}
