// Which controls a param gets. A param's type says most of it; the rest is known only of built-in tasks.
import type { Slot } from '../../../data/expressions/check';
import { slotOf } from '../../../data/expressions/slots';
import type { JsonObject } from '../../../data/files/format';
import { isPlainObject } from '../../../runtime/common/plain-data';
import { memberOf, nameIn } from '../document/json';
import { nameOf } from '../document/task-facts';
import type { DocumentTask, TreeDocument } from '../document/tree-document';
import { variablesOf } from '../document/variable-edits';
import type { PaletteParam, PaletteTask } from '../protocol';
import { CHOOSING_SHAPES } from './choosing-shapes';
import type { Shape } from './value-shape';
import { formOf, type Form } from './values';
import { heldForms, statedShape } from './variable-shapes';

const CONSTANTS: readonly Form[] = ['number', 'string', 'boolean', 'list', 'json', 'function', 'event', 'tree'];

export const ANY: Shape = { forms: [...CONSTANTS, 'variable'], keepsEmptyText: true };
export const ANY_CONSTANT: Shape = {
  forms: CONSTANTS,
  keepsEmptyText: true,
  get item() {
    return ANY_CONSTANT;
  },
};
export const GROUP: Shape = { forms: ['string', 'number'] };

const VARIABLE: Shape = { forms: ['variable'] };
const NUMBER_VARIABLE: Shape = { ...VARIABLE, holds: ['number'] };
const NUMBER = orVariable('number');
const QUORUM: Shape = { ...orVariable('choice', 'number'), type: 'count', choices: ['one', 'all'] };
const PLACE: Shape = { forms: ['variable', 'json'], holds: ['json'] };
const LIST: Shape = { forms: ['list', 'json', 'variable'], holds: ['list'] };

/** By `type.param`, or by the param alone if it is alike in all the built-in tasks that have it. */
const BUILT_IN = new Map<string, Shape>(
  Object.entries({
    succeed: QUORUM,
    fail: QUORUM,
    group: orVariable('string', 'number'),
    target: PLACE,
    args: { ...LIST, item: ANY },
    array: { ...LIST, forms: ['variable', 'list', 'json'], item: ANY_CONSTANT },
    store: { forms: ['list'], item: VARIABLE },
    index: NUMBER_VARIABLE,
    holders: NUMBER_VARIABLE,
    left: startingWith('variable', ANY),
    message: { forms: ['string', 'function', 'variable'] },
    definition: { forms: ['variable', 'tree'], holds: ['tree'] },
    'catchError.store': { ...VARIABLE, holds: ['string'] },
    'claim.thing': { forms: ['variable', 'function', 'string', 'number'] },
    'blackboardGuard.variable': VARIABLE,
    'switch.variable': VARIABLE,
    'switch.cases': { forms: ['json'] },
    'states.current': { ...VARIABLE, holds: ['string'] },
    'addToVariable.variable': NUMBER_VARIABLE,
    'toggleVariable.variable': { ...VARIABLE, holds: ['boolean'] },
  } satisfies Record<string, Shape>),
);

/** A value that is compared with a variable, or put in it, is most likely of its sort. */
const PARTNERS = new Map(Object.entries({ value: 'variable', right: 'left' }));

/** Their `run` is called for what it does, and an expression does nothing. */
const EFFECTS: readonly string[] = ['do', 'async', 'coroutine', 'service', 'ensure'];

export function shapeOf(param: PaletteParam, entry: PaletteTask, task: DocumentTask, document: TreeDocument): Shape {
  const shape = plainShapeOf(param, entry, task, document);
  const isEffect = entry.builtIn && param.name === 'run' && EFFECTS.includes(entry.type);
  return param.use !== 'input' || isEffect
    ? shape
    : orExpression(shape, (field) => slotOf(entry, { default: undefined, ...param }, field));
}

/** Offers an expression wherever the shape offers to read a variable. An item that must be a variable is written to. */
function orExpression(shape: Shape, slotAt: (field?: string) => Slot, key?: string): Shape {
  const { forms, item, fields } = shape;
  const members = Object.entries(fields ?? {}).map(
    ([name, field]) => [name, { ...field, shape: orExpression(field.shape, slotAt, name) }] as const,
  );
  return {
    ...shape,
    forms: forms.includes('variable') ? [...forms, 'expression'] : forms,
    asks: slotAt(key),
    ...(item && item !== VARIABLE && item !== ANY_CONSTANT && { item: orExpression(item, slotAt, '') }),
    ...(fields && { fields: Object.fromEntries(members) }),
  };
}

function plainShapeOf(param: PaletteParam, entry: PaletteTask, task: DocumentTask, document: TreeDocument): Shape {
  const shape = declaredShape(param);
  if (!entry.builtIn || param.type !== 'any') return shape;
  if (entry.type === 'weightedSelector') {
    return { ...LIST, forms: ['list', 'variable'], item: NUMBER, itemLabels: task.children.map(nameOf) };
  }
  const partner = nameIn(memberOf(task.fields.params, PARTNERS.get(param.name) ?? ''), '$var');
  const declaration = variablesOf(document).get(partner ?? '');
  if (heldForms(declaration).length > 0) return partnerShape(declaration, shape);
  const isImported = entry.type.includes('.');
  const known =
    CHOOSING_SHAPES.get(`${entry.type}.${param.name}`) ??
    BUILT_IN.get(`${entry.type}.${param.name}`) ??
    BUILT_IN.get(param.name);
  return known ?? (isImported ? startingWith('json', shape) : shape);
}

function declaredShape({ use, type, choices, default: fallback }: PaletteParam): Shape {
  const form = type === 'seconds' || type === 'count' ? 'number' : type;
  let shape = form === 'any' ? ANY : { ...orVariable(form), type, keepsEmptyText: Boolean(fallback) };
  if (form === 'event') shape = { ...shape, holds: ['event', 'string'] };
  if (choices) shape = { forms: ['choice', 'variable'], choices, holds: choices.map(formOf) };
  return use === 'input' ? shape : { ...shape, forms: ['variable'] };
}

function orVariable(...forms: Form[]): Shape {
  return { forms: [...forms, 'variable'], holds: forms.map((form) => (form === 'choice' ? 'string' : form)) };
}

export function startingWith(form: Form, shape: Shape): Shape {
  return { ...shape, forms: [form, ...shape.forms.filter((other) => other !== form)] };
}

/** For a value that is compared with a variable, or put in it. An amount to add need not be in its range. */
export function partnerShape(declaration: JsonObject | undefined, shape: Shape): Shape {
  const choices = statedShape(declaration)?.choices;
  const [form] = heldForms(declaration);
  const likely = form ? startingWith(form, shape) : shape;
  return choices ? startingWith('choice', { ...likely, choices }) : likely;
}

/** For a variable's initial value. A function there is a factory. */
export function initialShape(declaration: JsonObject): Shape {
  const stated = statedShape(declaration);
  return stated ? { ...stated, forms: [...new Set<Form>([...stated.forms, 'function'])] } : ANY_CONSTANT;
}

/** For what a subtree's task binds to one of the subtree's variables. */
export function bindingShape(declaration: JsonObject | undefined): Shape {
  const stated = statedShape(declaration);
  return stated ? { ...stated, forms: [...stated.forms, 'variable'] } : startingWith('variable', ANY);
}

/** A variable whose type is not known, such as one that a factory makes, fits everything. */
export function fits(declaration: JsonObject, { holds }: Shape): boolean {
  const held = heldForms(declaration);
  return !holds || held.length === 0 || held.some((form) => holds.includes(form));
}

/** Whether the control of a form can show a value without losing any of it. */
export function canShow(form: Form, value: unknown, { choices = [], fields = {} }: Shape): boolean {
  if (form === 'fields') return isPlainObject(value) && Object.keys(value).every((name) => Object.hasOwn(fields, name));
  if (form === 'choice') return choices.some((choice) => JSON.stringify(choice) === JSON.stringify(value));
  return form === 'json' || form === formOf(value) || (form === 'event' && typeof value === 'string');
}

/** JSON is the last resort, since it shows anything. */
export function bestForm(value: unknown, shape: Shape): Form {
  if (value === undefined) return shape.forms[0];
  return shape.forms.find((form) => form !== 'json' && canShow(form, value, shape)) ?? 'json';
}
