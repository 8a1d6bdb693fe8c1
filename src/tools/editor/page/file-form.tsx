import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../runtime/common/text';
import { endingLike, withoutEnding } from '../files/file-names';

interface FileFormProps {
  title: string;
  verb: string;
  suggestion: string;
  /** Its rejection is shown, and the form stays. */
  onSubmit: (path: string) => Promise<void>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks for the path of a new tree file. */
export function FileForm({ title, verb, suggestion, onSubmit, onClose, children }: FileFormProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const isBusy = useRef(false);
  const [error, setError] = useState('');
  useLayoutEffect(() => {
    input.current!.value = suggestion;
    input.current!.setSelectionRange(suggestion.lastIndexOf('/') + 1, withoutEnding(suggestion).length);
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isBusy.current) return;
    isBusy.current = true;
    const path = input.current!.value.trim();
    const ending = /\.tree$/i.test(path) ? '.json' : endingLike(suggestion);
    onSubmit(/\.json$/i.test(path) ? path : path + ending).then(onClose, (thrown: unknown) => {
      isBusy.current = false;
      setError(messageOf(thrown));
    });
  };
  return (
    <form class="file-form" onSubmit={submit}>
      <h2>{title}</h2>
      <p class="muted">{children}</p>
      <input ref={input} aria-label="File name" aria-invalid={error !== ''} required spellcheck={false} />
      {error && (
        <p class="alert" role="alert">
          {error}
        </p>
      )}
      <footer>
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button class="button primary">{verb}</button>
      </footer>
    </form>
  );
}
