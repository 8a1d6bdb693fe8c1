// A naive second implementation of the rules of hearing in docs/senses.md. It keeps every noise for ever, with who was in
// earshot, and everything that a listener has ever sensed. It shares no code with `src/`.

const RANGE = 2;
const LOSE_RANGE = 4;
export const SIGHT = { range: RANGE, loseRange: LOSE_RANGE, angle: 360 };

/** All of it is plain data. Things lie on a line: `places[id]` is where. A listener's `id` is that of its agent. */
export const createModel = (places) => ({ places: [...places], noises: [], listeners: [] });

export function addListener(model, id, options) {
  const fresh = { state: 'running', isOn: true, isServing: false, time: 0, previousTime: 0, dueAt: 0 };
  model.listeners.push({ id, ...options, ...fresh, sensed: [], inSight: [], known: [], heard: [], target: null });
}

const distance = ({ places }, { id }, place) => Math.abs(places[id] - place);
const waitingFor = (model, { id }) => model.noises.filter((noise) => id in noise.owedTo);

export function report(model, place, radius, source) {
  const noise = { place, source, owedTo: {} };
  for (const listener of model.listeners) {
    const { id, state, hearing, time, memory } = listener;
    if (!['running', 'paused'].includes(state) || id === source) continue;
    if (hearing === 0 || distance(model, listener, place) > radius * hearing) continue;
    if (!listener.isServing) dropFaded(model, listener);
    const waiting = waitingFor(model, listener);
    if (state === 'paused' && waiting.length >= 16) delete waiting[0].owedTo[id];
    noise.owedTo[id] = time + memory;
  }
  model.noises.push(noise);
}

function dropFaded(model, listener) {
  for (const { owedTo } of waitingFor(model, listener))
    if (owedTo[listener.id] < listener.previousTime) delete owedTo[listener.id];
}

export function command(model, listener, name) {
  const { state } = listener;
  if (state === 'destroyed') return;
  if (name === 'pause' && state === 'running') listener.state = 'paused';
  if (name === 'start') listener.state = 'running';
  if (['stop', 'restart', 'destroy'].includes(name)) {
    listener.state = { stop: 'idle', restart: 'running', destroy: 'destroyed' }[name];
    listener.isServing = false;
    for (const { owedTo } of model.noises) delete owedTo[listener.id];
  }
}

/** The service is under a guard, which `isOn` opens. A call that is due comes before the guard is checked. */
export function tick(model, listener, seconds, candidates) {
  if (listener.state !== 'running') return;
  listener.previousTime = listener.time;
  listener.time += seconds;
  if (listener.isServing && listener.time >= listener.dueAt) call(model, listener, candidates);
  if (listener.isOn && !listener.isServing) {
    dropFaded(model, listener);
    listener.inSight = listener.inSight.filter((thing) => isRemembered(listener, thing));
    if (listener.target !== null && !isRemembered(listener, listener.target)) listener.target = null;
    call(model, listener, candidates);
  }
  listener.isServing = listener.isOn;
}

const lastSensed = ({ sensed }, thing) => sensed.findLastIndex(({ things }) => things.includes(thing));
const isRemembered = (listener, thing) =>
  listener.time - listener.sensed[lastSensed(listener, thing)].time < listener.memory;

function call(model, listener, candidates) {
  const { id, time, sensed } = listener;
  listener.dueAt = time + listener.interval;
  const others = candidates.filter((thing) => thing !== id);
  const away = (thing) => distance(model, listener, model.places[thing]);
  const inSight = others.filter((thing) => away(thing) <= (listener.inSight.includes(thing) ? LOSE_RANGE : RANGE));
  const known = new Set([...inSight, ...listener.known.filter((thing) => isRemembered(listener, thing))]);
  for (const { source, owedTo } of waitingFor(model, listener)) {
    delete owedTo[id];
    listener.heard.push(source);
    if (!others.includes(source)) continue;
    sensed.push({ time, things: [source] });
    known.add(source);
  }
  sensed.push({ time, things: inSight });
  listener.inSight = inSight;
  listener.known = [...known].sort();

  // Several may be as near as each other, or were last seen in one call. Any of those will do.
  const best = (things, score) => things.filter((thing) => score(thing) === Math.max(...things.map(score)));
  if (inSight.includes(listener.target)) listener.targets = [listener.target];
  else if (inSight.length > 0) listener.targets = best(inSight, (thing) => -away(thing));
  else listener.targets = best(listener.known, (thing) => lastSensed(listener, thing));
  listener.isVisible = inSight.length > 0;
}
