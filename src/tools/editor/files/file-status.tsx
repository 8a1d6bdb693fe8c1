import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from 'preact/hooks';
import { printJson } from '../../../data/files/print-json';
import { messageOf } from '../../../runtime/common/text';
import type { Draft } from '../protocol';
import { ChangeList } from './change-list';
import { changesBetween } from './changes';
import type { OpenFile, Workspace } from './workspace';

export { default as fileStatusCss } from './file-status.css?inline';

interface FileProps {
  workspace: Workspace;
  file: OpenFile;
}

/** The banners and questions about files. It takes no room while all is well. Add `fileStatusCss` to the page. */
export function FileStatus({ workspace }: { workspace: Workspace }): JSX.Element {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => workspace.subscribe(redraw), [workspace]);
  const { current, files, notice, isOffline, isAtRisk, draftError, offers } = workspace;
  // A file whose save has failed has a banner of its own.
  const unsaved = files.filter((file) => !file.saveError && (file.isDirty || file === current));
  const downloads = unsaved.map((file) => <Download key={file.path} file={file} isNamed={files.length > 1} />);
  useLayoutEffect(() => {
    const ask = (event: Event): void => {
      if (workspace.hasUndeliveredWork) event.preventDefault();
    };
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [workspace]);
  const asking = files.find(({ heldBy }) => heldBy === 'comments');

  return (
    <div class="file-status">
      {isOffline && unsaved.length > 0 && (
        <Banner tone="error" title="The editor's command has stopped." actions={downloads}>
          Run "ticktree edit" again to save.
          {!isAtRisk &&
            ` This browser keeps the edits that you make until then, but only for a run on port ${location.port}. A private window loses them when it closes.`}
        </Banner>
      )}
      {draftError && (
        <Banner tone="warning" title="The command cannot keep your unsaved work.">
          {draftError}
          {!isAtRisk &&
            ` This browser keeps it, but only for runs on port ${location.port}. A private window loses it when it closes.`}
        </Banner>
      )}
      {isAtRisk && (
        <Banner tone="warning" title="This browser cannot keep your unsaved work.">
          Its storage is full or turned off. Save before you reload or close the page.
        </Banner>
      )}
      {files.map((file) => file.saveError && <FailedSave key={file.path} workspace={workspace} file={file} />)}
      {files.map((file) => file.conflict && <ConflictBanner key={`${file.path}!`} workspace={workspace} file={file} />)}
      {files.map((file) => file.newSource && <NewSource key={`${file.path}?`} workspace={workspace} file={file} />)}
      {offers.map((draft) => (
        <Offer key={draft.id} workspace={workspace} draft={draft} />
      ))}
      {workspace.project.trees.length > 1 && <TreeChoice workspace={workspace} />}
      {current.imported && (
        <Banner tone="info" title={`Imported from ${current.imported.from}.`}>
          Saving makes the new file {current.path}, and leaves the original as it is.
          {current.imported.warnings.length > 0 && (
            <details>
              <summary>The importer's warnings ({current.imported.warnings.length})</summary>
              {current.imported.warnings.join('\n')}
            </details>
          )}
        </Banner>
      )}
      {notice && (
        <Banner tone="info" actions={<Button onClick={() => workspace.dismiss()}>Dismiss</Button>}>
          {notice}
        </Banner>
      )}
      {asking && <CommentsDialog key={asking.path} workspace={workspace} file={asking} />}
    </div>
  );
}

function Offer({ workspace, draft }: { workspace: Workspace; draft: Draft }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const { path, source, time, data } = draft;
  const [preview, setPreview] = useState<ComponentChildren>();
  // An edit or a save of an open file can change what the draft would replace.
  const versions = workspace.files.flatMap(({ own, stamp }) => [own, stamp]);
  useEffect(() => {
    let isLatest = true;
    void previewOf(workspace, draft).then((shown) => isLatest && setPreview(shown));
    return () => void (isLatest = false);
  }, [draft, ...versions]);
  const actions = isAsking ? (
    <>
      <Button onClick={() => setAsking(false)}>Keep it</Button>
      <Button onClick={() => workspace.discardOffer(draft)}>Discard for good</Button>
    </>
  ) : (
    <>
      <Button onClick={() => workspace.restore(draft)}>Restore</Button>
      <Button onClick={() => setAsking(true)}>Discard</Button>
    </>
  );
  const subject = source?.tree === undefined ? (source?.from ?? path) : `${String(data.name)} in ${source.from}`;
  return (
    <Banner tone="info" title={`Unsaved work on ${subject}.`} actions={actions}>
      It is from another tab or an earlier run{time > 0 && `, last edited ${new Date(time).toLocaleString()}`}.{' '}
      {preview}
    </Banner>
  );
}

async function previewOf(workspace: Workspace, draft: Draft): Promise<ComponentChildren> {
  try {
    const { changes, isOutdated } = await workspace.preview(draft);
    return (
      <>
        {isOutdated && <strong>The file has been saved since, so this may take back newer work. </strong>}
        {changes.length > 0 ? 'Restoring it makes these changes:' : 'Restoring it changes nothing.'}
        <ChangeList changes={changes} />
      </>
    );
  } catch (error) {
    return `It cannot be compared with its file. ${messageOf(error)}`;
  }
}

function TreeChoice({ workspace }: { workspace: Workspace }): JSX.Element {
  const [error, setError] = useState('');
  const { file, trees } = workspace.project;
  const choose = (key: string): void => {
    setError('');
    workspace.openTree(key).catch((thrown: unknown) => setError(messageOf(thrown)));
  };
  const choice = (
    <select
      aria-label="Tree of the project"
      value={workspace.current.imported?.tree ?? ''}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="" disabled>
        Choose a tree
      </option>
      {trees.map(({ key, title }) => (
        <option value={key}>{title}</option>
      ))}
    </select>
  );
  return (
    <Banner tone={error ? 'error' : 'info'} title={`${file} has ${trees.length} trees.`} actions={choice}>
      {error || 'Each is saved as a file of its own, with those that it runs.'}
    </Banner>
  );
}

function NewSource({ workspace, file }: FileProps): JSX.Element {
  const actions = (
    <>
      <Button onClick={() => workspace.resolveSource(file, 'mine')}>Keep mine</Button>
      <Button onClick={() => workspace.resolveSource(file, 'theirs')}>Import again</Button>
    </>
  );
  return (
    <Banner tone="warning" title={`${file.imported!.from} changed on disk.`} actions={actions}>
      {file.path} was imported from an earlier version. If you import again, Undo brings back yours.
    </Banner>
  );
}

function FailedSave({ workspace, file }: FileProps): JSX.Element {
  const actions = (
    <>
      <Button onClick={() => workspace.save(file)}>Try again</Button>
      {!workspace.isOffline && <Button onClick={() => workspace.saveCopy(file)}>Save a copy</Button>}
      <Download file={file} />
      <Button onClick={() => workspace.dismiss(file)}>Dismiss</Button>
    </>
  );
  return (
    <Banner tone="error" title={`${file.path} was not saved.`} actions={actions}>
      {file.saveError}
    </Banner>
  );
}

function ConflictBanner({ workspace, file }: FileProps): JSX.Element {
  const { theirs, error } = file.conflict!;
  const { data } = file;
  const changes = useMemo(() => theirs && changesBetween(theirs.data, data), [theirs, data]);
  const isHeld = file.heldBy === 'conflict';
  const isDeleted = !theirs && error === undefined;
  const actions = (
    <>
      {error === undefined && (
        <Button onClick={() => workspace.resolve(file, 'mine')}>{isHeld ? 'Keep mine and save' : 'Keep mine'}</Button>
      )}
      {theirs && <Button onClick={() => workspace.resolve(file, 'theirs')}>Take theirs</Button>}
      {!theirs && workspace.canDiscard(file) && <Button onClick={() => workspace.discard(file)}>Discard mine</Button>}
      {!isDeleted && <Button onClick={() => workspace.saveCopy(file)}>Save a copy</Button>}
    </>
  );
  const title = `${file.path} ${isDeleted ? 'was deleted' : 'changed'} on disk${isHeld ? ', so it was not saved' : ''}.`;
  return (
    <Banner tone="warning" title={title} actions={actions}>
      {theirs && 'Whichever you choose, Undo brings back the other. Your version makes these changes to theirs:'}
      {changes && <ChangeList changes={changes} />}
      {isDeleted && 'Your version is still here.'}
      {error !== undefined && `It cannot be opened now, and will not be overwritten.\n${error}`}
    </Banner>
  );
}

function CommentsDialog({ workspace, file }: FileProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const answer = (mayDrop: boolean): void => {
    // Closing it, unlike removing it, gives the focus back.
    dialog.current?.close();
    void workspace.answerComments(file, mayDrop);
  };
  return (
    <dialog
      ref={dialog}
      class="file-dialog"
      aria-labelledby="file-dialog-title"
      onCancel={() => answer(false)}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <h2 id="file-dialog-title">Saving drops the comments in {file.path}</h2>
      <p>
        The file has <code>//</code> or <code>/* */</code> comments, which the editor cannot keep. A task's Comment
        field is kept.
      </p>
      <div class="file-actions">
        <Button onClick={() => answer(false)}>Cancel</Button>
        <Button onClick={() => answer(true)}>Save without comments</Button>
      </div>
    </dialog>
  );
}

/** The way out when the command cannot write at all. */
function Download({ file, isNamed }: { file: OpenFile; isNamed?: boolean }): JSX.Element {
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([printJson(file.data)], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download: file.path.replace(/^.*\//, '') }).click();
    URL.revokeObjectURL(href);
  };
  return <Button onClick={download}>{isNamed ? `Download ${file.path}` : 'Download'}</Button>;
}

interface BannerProps {
  tone: 'info' | 'warning' | 'error';
  title?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Banner({ tone, title, actions, children }: BannerProps): JSX.Element {
  return (
    <div class={`file-banner file-${tone}`} role={tone === 'info' ? 'status' : 'alert'}>
      <div class="file-text">
        {title && <strong>{title} </strong>}
        {children}
      </div>
      <div class="file-actions">{actions}</div>
    </div>
  );
}

export function Button({ onClick, children }: { onClick(): unknown; children: ComponentChildren }): JSX.Element {
  return (
    <button type="button" class="button" onClick={onClick}>
      {children}
    </button>
  );
}
