// What the side panels show of a variant: the values that it overrides, each with a button that reverts it.
import type { ComponentChildren, VNode } from 'preact';
import { isUnset } from '../../../data/files/merge-variant';
import { lineOf } from '../document/shape-edits';
import { quotedName } from '../document/spots';
import { textIn } from '../document/task-facts';
import type { Workspace } from '../files/workspace';
import { OverriddenSlots } from '../panels/fields/overridden';
import { jsonText, shortText } from '../panels/values';
import {
  differencesOfSettings,
  differencesOfTask,
  differencesOfVariables,
  without,
  type Difference,
} from './differences';
import { withReplacement } from './edits';
import { giveId, homeOf } from './give-id';
import { descentOf, type Variant } from './variant';

interface FrameProps {
  workspace: Workspace;
  /** Nothing unless the canvas shows a variant. */
  variant: Variant | undefined;
  children: ComponentChildren;
}

/** Goes around the form of the selected task. */
export function VariantTask({ taskKey, ...props }: FrameProps & { taskKey: string | undefined }): VNode {
  const { workspace, variant, children } = props;
  const task = variant && lineOf(variant.document, taskKey).at(-1);
  if (!task) return <>{children}</>;
  const descent = descentOf(variant, task.key);
  const was = variant.counterparts.get(task.key)!;
  const needsId = descent !== 'own' && textIn(was.fields.id) === undefined;
  const differences = differencesOfTask(variant, task.key);
  const home = homeOf(workspace.current, task.key).file.path;
  const replace = (): void =>
    workspace.changeOwn(withReplacement(variant.own, was, task), `Replace ${quotedName(task)}`);
  const slots = differences.map(({ path: [, , field, name] }) =>
    name === undefined ? `${task.key}/field/${field}` : `${task.key}/${field}/${name}`,
  );
  return (
    <>
      <Differences {...{ workspace, variant, differences }}>
        {descent === 'own' ? (
          <p>This task is the variant's own. Edits of the base do not reach it.</p>
        ) : needsId ? (
          <>
            <p>A variant finds tasks by id, and this one has none. Giving it one is an edit of {home}.</p>
            <button type="button" class="button" onClick={() => giveId(workspace, task.key)}>
              Give it an id
            </button>
          </>
        ) : (
          <>
            <p>Inherited from {home}. What you change here becomes an override.</p>
            <button type="button" class="button" title={REPLACE_HINT} onClick={replace}>
              Replace in this variant
            </button>
          </>
        )}
      </Differences>
      <fieldset class="variant-form" disabled={needsId}>
        <OverriddenSlots.Provider value={slots}>{children}</OverriddenSlots.Provider>
      </fieldset>
    </>
  );
}

const REPLACE_HINT =
  'Copies this branch into the variant, where tasks can be added to it. It no longer follows the base.';

/** Goes around the panel of the variables, or that of the settings. */
export function VariantTree({
  part,
  workspace,
  variant,
  children,
}: FrameProps & { part: 'variables' | 'settings' }): VNode {
  if (!variant) return <>{children}</>;
  const differences = (part === 'variables' ? differencesOfVariables : differencesOfSettings)(variant);
  const slots = differences.map(({ path }) => `tree/${variant.document.root?.key}/${path.join('/')}`);
  return (
    <>
      <Differences {...{ workspace, variant, differences }}>
        <p>
          The other {part} follow {workspace.current.inheritance.basePath}.
        </p>
      </Differences>
      <OverriddenSlots.Provider value={slots}>{children}</OverriddenSlots.Provider>
    </>
  );
}

function Differences(props: FrameProps & { variant: Variant; differences: readonly Difference[] }): VNode {
  const { workspace, variant, differences, children } = props;
  return (
    <section class="variant-differences" aria-label="Overrides">
      {children}
      {differences.map(({ label, path, value, inherited }) => (
        <div key={path.join('/')} class="variant-difference">
          <span>
            <b>{label}</b> <code>{shown(value)}</code> <span class="muted">base: {shown(inherited)}</span>
          </span>
          <button
            type="button"
            class="button"
            aria-label={`Revert ${label}`}
            onClick={() => workspace.changeOwn(without(variant.own, path)!, `Revert ${label}`)}
          >
            Revert
          </button>
        </div>
      ))}
    </section>
  );
}

function shown(value: unknown): string {
  if (value === undefined || isUnset(value)) return 'unset';
  return (typeof value === 'string' ? jsonText(value) : shortText(value)).slice(0, 60);
}
