import type { VNode } from 'preact';
import { quote } from '../../../runtime/common/text';
import { Banner, Button } from '../files/file-status';
import type { Workspace } from '../files/workspace';
import { lostIds, without } from './differences';

export { default as variantsCss } from './variants.css?inline';

interface VariantStatusProps {
  workspace: Workspace;
  onOpen: (path: string) => void;
}

/** Says that the current file is a variant, why an edit was refused, and which overrides have lost their task. */
export function VariantStatus({ workspace, onOpen }: VariantStatusProps): VNode | null {
  const { isVariant, basePath, base, variant, problem, refusal } = workspace.current.inheritance;
  if (!isVariant) return null;
  const open = base && <Button onClick={() => onOpen(base.path)}>Open the base</Button>;
  return (
    <div class="file-status">
      <Banner
        tone={problem ? 'error' : refusal ? 'warning' : 'info'}
        title={`A variant of ${basePath ?? 'no file'}.`}
        actions={open}
      >
        {problem ?? refusal ?? 'Faint tasks are inherited. Only what you change is saved in this file.'}
      </Banner>
      {variant &&
        lostIds(variant).map((id) => {
          const remove = (): void => workspace.changeOwn(without(variant.own, ['override', id])!, 'Remove an override');
          return (
            <Banner
              key={id}
              tone="error"
              title={`The override of ${quote(id)} reaches no task.`}
              actions={<Button onClick={remove}>Remove the override</Button>}
            >
              {basePath} has no task with that id, or this variant replaces its branch.
            </Banner>
          );
        })}
    </div>
  );
}
