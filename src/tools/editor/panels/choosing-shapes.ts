// The controls of the tasks that choose, and of the spatial tasks.
import { CURVES } from '../../../runtime/catalogue/considerations';
import type { Shape } from './value-shape';

const NUMBER: Shape = { forms: ['number', 'variable'], holds: ['number'] };
const VARIABLE: Shape = { forms: ['variable'] };
const POINT_VARIABLE: Shape = { ...VARIABLE, holds: ['json'] };
const LIST_VARIABLE: Shape = { ...VARIABLE, holds: ['list'] };
const PLACE: Shape = { forms: ['variable', 'json', 'function', 'number'], holds: ['json', 'number', 'string'] };
const CANDIDATES: Shape = { forms: ['variable', 'function', 'list', 'json'], holds: ['list'] };

const CONSIDERATIONS: Shape = {
  forms: ['list', 'json'],
  item: {
    forms: ['fields', 'json'],
    fields: {
      input: {
        shape: { forms: ['variable', 'function', 'string'], holds: ['number', 'boolean'] },
        isRequired: true,
        hint: 'Text is the name of a property of what is scored.',
      },
      from: { shape: NUMBER, fallback: 0, hint: 'The input that counts as 0.' },
      to: { shape: NUMBER, fallback: 1, hint: 'The input that counts as 1. Put it below "from" if less is better.' },
      curve: {
        shape: { forms: ['choice', 'json'], choices: Object.keys(CURVES), isCurve: true },
        fallback: 'linear',
        placeholder: '[[0, 0], [0.5, 1], [1, 0]]',
      },
      weight: { shape: NUMBER, fallback: 1 },
      multiplies: { shape: { forms: ['boolean'] }, fallback: false, hint: 'Scales the score, so that 0 is a veto.' },
      name: { shape: { forms: ['string'] } },
    },
  },
};

/** By `type.param`. */
export const CHOOSING_SHAPES: ReadonlyMap<string, Shape> = new Map(
  Object.entries({
    'pickBest.candidates': CANDIDATES,
    'pickBest.store': VARIABLE,
    'pickBest.considerations': CONSIDERATIONS,
    'pickBest.skipClaimed': { forms: ['boolean', 'number', 'variable'], type: 'count', holds: ['boolean', 'number'] },
    'utility.considerations': CONSIDERATIONS,
    'perceive.candidates': CANDIDATES,
    'perceive.target': VARIABLE,
    'perceive.isVisible': { ...VARIABLE, holds: ['boolean'] },
    'perceive.lastKnownPosition': POINT_VARIABLE,
    'perceive.confidence': { ...VARIABLE, holds: ['number'] },
    'perceive.known': LIST_VARIABLE,
    'perceive.noise': POINT_VARIABLE,
    'ringPoints.store': LIST_VARIABLE,
    'ringPoints.center': PLACE,
    'gridPoints.store': LIST_VARIABLE,
    'gridPoints.center': PLACE,
    'moveTo.target': PLACE,
    'turnToFace.target': PLACE,
    'isWithinDistance.target': PLACE,
    'canSee.target': PLACE,
    'flee.threat': PLACE,
    'patrolWithin.center': PLACE,
    'patrol.waypoints': { forms: ['list', 'json', 'variable', 'function'], holds: ['list'], item: { forms: ['json'] } },
  } satisfies Record<string, Shape>),
);
